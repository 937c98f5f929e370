// Rounding to 8 bits turns any difference between engines into a large one, so there must be none.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { NETWORK_NAMES, NETWORKS } from "../../library/networks.ts";
import { Extractor, initSync } from "../../pkg/whisker-vision.js";
import { needs } from "../support/data.js";
import { inEngines } from "../support/page.js";
import { weightsFile } from "../support/photos.js";

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });

const squareFor = (name) =>
  Array.from({ length: NETWORKS[name].side ** 2 * 3 }, (_, at) => ((at * at) >>> 12) % 256);

/** The features in a worker, and how many modules the core started beside itself. */
async function inWorker(page, name, { relaxedSimd }) {
  const job = { name, file: weightsFile(name), square: squareFor(name), relaxedSimd };
  return page.evaluate(async (job) => {
    const worker = new Worker("/support/features-worker.js", { type: "module" });
    worker.postMessage(job);
    const { data } = await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = ({ message }) => reject(new Error(message));
    });
    worker.terminate();
    return data;
  }, job);
}

function sameFeatures(site, engine) {
  for (const name of NETWORK_NAMES) {
    test(`${name} gives every bit that it gives in Node`, needs(weightsFile(name)), async () => {
      const extractor = new Extractor(name, readFileSync(weightsFile(name)));
      const expected = [...extractor.extract(Uint8Array.from(squareFor(name)))];
      extractor.free();
      const page = await site.open();
      const found = await inWorker(page, name, { relaxedSimd: true });
      assert.deepEqual(found.features, expected);
      if (engine !== "chromium") return;
      assert.equal(found.started, 1, "Chromium has relaxed SIMD");
      const plain = await inWorker(page, name, { relaxedSimd: false });
      assert.deepEqual(plain, { features: expected, started: 0 });
    });
  }
}

const mounts = { "/pkg/": "pkg", "/support/": "tests/support", "/data/": "data", "/": "dist" };
inEngines("the networks", sameFeatures, { mounts });
