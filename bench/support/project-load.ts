// Puts a large project through the Teach view and measures each stage.

import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, Page } from "puppeteer-core";
import { serve } from "../../library/node/serve.ts";
import { type BrowserName, launchBrowser } from "../../scripts/browser.ts";
import { ensurePython } from "../../scripts/setup/python.ts";
import { id } from "../../tests/support/test-id.js";
import { IDLE } from "./photo-pages.ts";

const FOLDER = resolve("target/bench-projects");

export interface Stage {
  seconds: number;
  /** The longest gap between ticks of a 20 ms timer in the page. */
  longestStallMs: number;
  /** The most by which the browser's memory exceeded that of the empty project. */
  growthMegabytes: number;
}

export async function drawnZip(classes: number, perClass: number, width: number): Promise<string> {
  const path = join(FOLDER, `${classes}x${perClass}-${width}.zip`);
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  const script = ["bench/support/draw_classes.py", `${path}.partial`, classes, perClass, width];
  execFileSync(await ensurePython(), script.map(String));
  renameSync(`${path}.partial`, path);
  return path;
}

/** Resident memory of all the browser's processes. Pages that they share count once for each. */
function megabytesOf(browser: Browser): number {
  const table = execFileSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" });
  const rows = table.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const own = rows.filter(([group]) => group === browser.process()?.pid);
  return own.reduce((sum, [, kilobytes = 0]) => sum + kilobytes / 1024, 0);
}

type Timer = (work: () => Promise<unknown>) => Promise<Stage>;

function timerFor(browser: Browser, page: Page): Timer {
  const atRest = megabytesOf(browser);
  return async (work) => {
    await page.evaluate("longestStall = 0");
    let peak = megabytesOf(browser);
    const sampler = setInterval(() => (peak = Math.max(peak, megabytesOf(browser))), 500);
    const start = performance.now();
    await work().finally(() => clearInterval(sampler));
    const seconds = (performance.now() - start) / 1000;
    const longestStallMs = (await page.evaluate("longestStall")) as number;
    return { seconds, longestStallMs, growthMegabytes: peak - atRest };
  };
}

/** Scrolls down the page and an opened class, 40 px a frame. Gives each frame's milliseconds. */
async function scroll(page: Page): Promise<number[]> {
  await page.click(id("show-all"));
  return (await page.evaluate(`(async () => {
    const frames = [];
    for (const box of [document.querySelector(".photo-grid.open"), document.scrollingElement]) {
      let last = await new Promise(requestAnimationFrame);
      for (let top = 0; top < Math.min(6000, box.scrollHeight - box.clientHeight); top += 40) {
        box.scrollTop = top;
        const now = await new Promise(requestAnimationFrame);
        frames.push(now - last);
        last = now;
      }
    }
    return frames;
  })()`)) as number[];
}

async function download(page: Page, folder: string): Promise<string> {
  await page.$eval(id("save-project"), (button) => (button as HTMLElement).click());
  // Until a download ends, browsers keep it under another name, or beside an empty file.
  for (;;) {
    const [name, other] = readdirSync(folder);
    const path = join(folder, name ?? "");
    if (name?.endsWith(".zip") && !other && statSync(path).size > 0) return path;
    await pause(50);
  }
}

async function stages(page: Page, timed: Timer, zip: string, count: number, scratch: string) {
  const idle = () => page.waitForSelector(IDLE);
  const give = async (path: string) =>
    (await page.$(`input[data-testid="import-input"]`))?.uploadFile(path);
  const trained = async () => {
    await idle();
    const expected = [`${id("model")}[data-stage="ready"]`, `[data-photos="${count}"]`];
    for (const selector of expected) {
      if (!(await page.$(selector)))
        throw new Error(await page.$eval("main", (m) => m.textContent));
    }
  };
  const importing = await timed(async () => {
    await give(zip);
    await page.waitForSelector(id("import-report"));
  });
  const training = await timed(trained);
  const { usage = 0 } = await page.evaluate(() => navigator.storage.estimate());
  const frames = await scroll(page);
  let file = "";
  const saving = await timed(async () => {
    file = await download(page, scratch);
  });
  const reloading = await timed(async () => {
    await page.reload();
    await page.waitForSelector(id("class"));
  });
  const retraining = await timed(trained);
  const opening = await timed(async () => {
    await give(file);
    await page.waitForSelector(id("import-report"));
    await page.waitForSelector(
      `${id("save-state")}:is([data-state="saved"], [data-state="failed"])`,
    );
  });
  if (!(await page.$(`[data-photos="${count}"]`))) throw new Error("Photos were lost.");
  const times = { importing, training, saving, reloading, retraining, opening };
  return { times, frames, storedMegabytes: usage / 2 ** 20 };
}

/**
 * Imports, trains on `fast`, scrolls, downloads, reloads and opens the download, in a new profile.
 * `checkout` has the built site.
 */
export async function measureProject(
  zip: string,
  count: number,
  name: BrowserName = "chromium",
  checkout = ".",
) {
  const scratch = mkdtempSync(join(FOLDER, "downloads-"));
  const { url, server } = await serve(
    { "/data/": join(checkout, "data"), "/": join(checkout, "dist") },
    0,
  );
  const browser = await launchBrowser(name, {
    protocolTimeout: 0,
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": scratch },
    ...(name === "chromium" && { downloadBehavior: { policy: "allow", downloadPath: scratch } }),
  });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(0);
    await page.evaluateOnNewDocument(`
      window.longestStall = 0;
      let tick;
      setInterval(() => {
        longestStall = Math.max(longestStall, performance.now() - (tick ?? Infinity));
        tick = performance.now();
      }, 20);`);
    await page.goto(`${url}#teach`);
    await page.waitForSelector(id("import-input"));
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
    await page.select(id("features"), "fast");
    await page.waitForSelector(IDLE);
    const measured = await stages(page, timerFor(browser, page), zip, count, scratch);
    const growths = Object.values(measured.times).map((stage) => stage.growthMegabytes);
    return { ...measured, growthMegabytes: Math.max(...growths) };
  } finally {
    await browser.close();
    server.closeAllConnections();
    server.close();
    rmSync(scratch, { recursive: true });
  }
}
