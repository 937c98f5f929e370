// The pool in Node. tests/e2e/photo-pool.test.js has it in browsers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readPhoto, readPhotos } from "../../library/photos/read.ts";
import { VisionConnection } from "../../library/workers/wasm.ts";

const grey = (value) => ({ width: 8, height: 8, rgb: new Uint8Array(192).fill(value) });

test("a batch goes on past a bad file, whose error keeps its kind", async () => {
  const outcomes = [];
  await readPhotos([grey(51), new Blob(["not a photo"]), grey(204)], {
    features: ["pixels"],
    source: (source) => source,
    onPhoto: (_, { features }, at) => {
      outcomes[at] = Math.round(features.pixels[0] * 255);
    },
    onProblem: (_, { kind }, at) => {
      outcomes[at] = kind;
    },
  });
  assert.deepEqual(outcomes, [51, "NotAPhoto", 204]);
});

test("a cancelled read rejects with the signal's reason", async () => {
  const signal = AbortSignal.abort("changed my mind");
  await assert.rejects(readPhoto(grey(0), { features: [], signal }), /changed my mind/);
});

test("a refusal leaves a worker running, and a crash ends it", async () => {
  const worker = new VisionConnection();
  const task = { features: [], squares: [] };
  const refused = worker.call((remote) => remote.read(new Uint8Array(), task));
  await assert.rejects(refused, { kind: "Empty" });
  assert.equal(worker.hasEnded, false);
  await assert.rejects(
    worker.call((remote) => remote.noSuchJob()),
    { name: "TypeError" },
  );
  assert.equal(worker.hasEnded, true);
});
