// The fixture is a `pixels` model that version 0.1.0 exported, and the answers are that version's.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { ExportedModel, initSync } from "../../pkg/whisker-vision.js";

const ANSWERS = [
  [301, 100, 0.7733162641525269],
  [90, 251, 0.7855226993560791],
];

test("a released export keeps its centre crop and its answers", () => {
  initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
  const file = gunzipSync(readFileSync("tests/fixtures/released-pixels.onnx.gz"));
  const model = ExportedModel.fromBytes(file);
  for (const [width, height, expected] of ANSWERS) {
    // A diagonal ramp, which is steeper in the whole frame than in the centre square.
    const data = Uint8Array.from({ length: width * height * 3 }, (_, at) => {
      const pixel = Math.floor(at / 3);
      return (((pixel % width) + Math.floor(pixel / width)) * 255) / (width + height);
    });
    const found = model.classify({ width, height, data }).probabilities[1];
    assert.ok(Math.abs(found - expected) < 1e-6, `${found} against ${expected}`);
  }
});
