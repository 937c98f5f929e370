import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, test } from "node:test";
import { promisify } from "node:util";
import networks from "../../data/networks.json" with { type: "json" };
import { prepareWeights } from "../../library/node/weights.ts";
import { publishData } from "../../scripts/setup/publish.ts";
import { folderOf, newFolder } from "../support/archives.js";
import { needs } from "../support/data.js";
import { sourceFile } from "../support/networks.js";
import { useServer } from "../support/server.js";

const sourcePath = await sourceFile("fast");
const sharpPath = await sourceFile("sharp");
const { source, served } = networks.fast;
const servedIn = (folder) => join(folder, "weights", served.file);

/** Stands in for the hub. `answer` is told which request this is, from 1. */
async function useHub(t, answer) {
  const { url, requests } = await useServer(t, (_, response, attempt) => answer(response, attempt));
  process.env.HF_ENDPOINT = url;
  return requests;
}

describe("getting the weights", needs(sourcePath, sharpPath), () => {
  beforeEach((t) => {
    delete process.env.WHISKER_WEIGHTS;
    t.mock.method(console, "log", () => {});
  });

  test("retries a broken download, then never asks again unless the file is damaged", async (t) => {
    const bytes = readFileSync(sourcePath);
    const requests = await useHub(t, (response, attempt) => {
      if (attempt === 1) return response.writeHead(503).end();
      response.writeHead(200, { "content-length": bytes.length });
      if (attempt === 2) response.write(bytes.subarray(0, 1e6), () => response.destroy());
      else response.end(bytes);
    });
    const folder = newFolder();
    await prepareWeights(folder, "fast");
    const pinned = `/${source.repository}/resolve/${source.revision}/model.safetensors`;
    // The third asks for the rest, which this hub cannot give, so the fourth starts again.
    assert.deepEqual(
      requests.map(({ url }) => url),
      Array(4).fill(pinned),
    );
    assert.ok(console.log.mock.calls.some((call) => /100% of 15.2 MB/.test(call.arguments[0])));
    const whole = readFileSync(servedIn(folder));
    assert.equal(whole.length, served.bytes);

    await prepareWeights(folder, "fast");
    assert.equal(requests.length, 4);

    writeFileSync(servedIn(folder), whole.subarray(0, 1000));
    await prepareWeights(folder, "fast");
    assert.ok(readFileSync(servedIn(folder)).equals(whole));
  });

  test("leaves standard output to a script that uses the library", async (t) => {
    const bytes = readFileSync(sharpPath);
    await useHub(t, (response) => response.end(bytes));
    const script = `
      import { train } from "./pkg/node.js";
      import { pattern } from "./tests/support/patterns.js";
      const photos = [0, 1].map((look) => ({ label: "class " + look, photo: pattern(look, 0) }));
      console.log((await train(photos, { features: "sharp" })).model.labels.length);`;
    const env = { ...process.env, XDG_CACHE_HOME: newFolder() };
    const run = promisify(execFile);
    const { stdout, stderr } = await run(process.execPath, ["--input-type=module", "-e", script], {
      env,
    });
    assert.equal(stdout, "2\n");
    assert.match(stderr, /sharp features are ready/);
  });

  test("keeps nothing of a download with another hash", async (t) => {
    await useHub(t, (response) => response.end("other weights"));
    const folder = newFolder();
    await assert.rejects(prepareWeights(folder, "fast"), /not the pinned MobileNetV4.*SHA-256/);
    assert.deepEqual(readdirSync(folder), []);
  });

  test("takes them from anywhere in the user's folder, without the hub", async (t) => {
    const requests = await useHub(t, (response) => response.writeHead(404).end());
    const bytes = readFileSync(sourcePath);
    const prepareFrom = (files) => {
      process.env.WHISKER_WEIGHTS = folderOf([["other/model.safetensors", "other"], ...files]);
      return prepareWeights(folder, "fast");
    };
    const folder = newFolder();
    await assert.rejects(
      prepareFrom([["model.safetensors", bytes.subarray(0, -1)]]),
      /does not hold the whole model.safetensors of timm/,
    );
    await assert.rejects(
      prepareFrom([["model.safetensors", bytes.with(-1, bytes.at(-1) ^ 1)]]),
      /is not the pinned/,
    );
    await prepareFrom([["my nets/model (1).safetensors", bytes]]);
    assert.ok(existsSync(servedIn(folder)));
    assert.deepEqual(requests, []);
  });
});

test("a built site holds the course photos only for as long as its maker asks", async () => {
  const weights = [`weights/${served.file}`, "weights"];
  const data = folderOf([weights, ["catvnoncat.safetensors", "photos"], ["weights/x.partial", ""]]);
  const site = newFolder();
  const published = () => readdirSync(join(site, "data"), { recursive: true }).sort();
  const always = ["weights", join("weights", "NOTICE.txt"), join("weights", served.file)];

  await publishData(data, site, { withCoursePhotos: true });
  assert.deepEqual(published(), ["catvnoncat.safetensors", ...always]);
  await publishData(data, site);
  assert.deepEqual(published(), always);
  await assert.rejects(publishData(newFolder(), site, { withCoursePhotos: true }), /course photos/);
});
