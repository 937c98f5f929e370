import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import networks from "../../data/networks.json" with { type: "json" };
import { ensurePython } from "../../scripts/setup/python.ts";
import { shared } from "./data.js";
import { intercept } from "./server.js";

export { intercept };

export const weightsFile = (kind) => `data/weights/${networks[kind].served.file}`;

/** Has Pillow draw the test photos, once. `expected[name]` is what the pixel model should see. */
export async function drawPhotos() {
  const script = "tests/support/draw_photos.py";
  const real = [shared("data/formats-expected-whole")].filter(existsSync);
  const version = createHash("sha256")
    .update(readFileSync(script) + real)
    .digest("hex");
  const folder = resolve("target/drawn-photos", version.slice(0, 12));
  if (!existsSync(folder)) {
    const partial = `${folder}-${process.pid}`;
    mkdirSync(partial, { recursive: true });
    execFileSync(await ensurePython(), [script, partial, ...real]);
    if (existsSync(folder)) rmSync(partial, { recursive: true });
    else renameSync(partial, folder);
  }
  const path = (name) =>
    name.includes("/") ? shared("data/formats", name) : resolve(folder, name);
  /** The mean difference to allow, of 255. Colour engines convert CMYK each in their own way. */
  const tolerance = (name) => {
    if (name.includes("/")) return name.includes("cmyk") ? 20 : 4;
    if (/p3|pq|hlg|tiny/.test(name)) return 4;
    return name.endsWith(".png") ? 1 : 2.5;
  };
  return { path, tolerance, expected: JSON.parse(readFileSync(path("expected.json"), "utf8")) };
}

export const meanDifference = (a, b) =>
  a.reduce((sum, value, at) => sum + Math.abs(value - b[at]), 0) / b.length;

/** Puts files from disk in the harness page, as `window.files`. */
export async function giveFiles(page, paths) {
  const input = await page.$("input");
  await input.uploadFile(...paths);
  await input.evaluate(({ files }) => {
    window.files = [...files];
  });
}

/** Defines `drawFile(name, seed)` in a page: a small PNG whose colour tells its seed. */
export const defineDrawFile = (page) =>
  page.evaluate(() => {
    window.drawFile = async (name, seed = 0) => {
      const context = new OffscreenCanvas(90, 70).getContext("2d");
      context.fillStyle = `rgb(${seed % 256} 120 60)`;
      context.fillRect(0, 0, 90, 70);
      return new File([await context.canvas.convertToBlob()], name);
    };
  });

/** Evaluates `start`, which runs "probe.js" in a worker: "sent" if that reaches another origin. */
export async function workerReach(site, page, start) {
  // The same test server under its other name is another origin.
  const elsewhere = site.url.replace("localhost", "127.0.0.1");
  const script = `fetch("${elsewhere}", { mode: "no-cors" }).then(() => "sent", () => "blocked").then(postMessage)`;
  const restore = intercept(site.server, /probe\.js/, (_, response) =>
    response.writeHead(200, { "content-type": "text/javascript" }).end(script),
  );
  // Firefox reports a refusal as an error of the page.
  page.removeAllListeners("pageerror");
  return page
    .evaluate(`new Promise((resolve) => { ${start}.onmessage = ({ data }) => resolve(data); })`)
    .finally(restore);
}

/** For the length of test `t`, runs `setUp` first in each photo worker of the site in `folder`. */
export function inPhotoWorkers(t, server, folder, setUp) {
  let wasUsed = false;
  const restore = intercept(server, /assets\/vision\.worker-.*\.js$/, ({ url }, response) => {
    wasUsed = true;
    response
      .writeHead(200, { "content-type": "text/javascript" })
      .end(`(${setUp})();${readFileSync(folder + url, "utf8")}`);
  });
  t.after(() => {
    restore();
    assert.ok(wasUsed, "no photo worker was loaded");
  });
}
