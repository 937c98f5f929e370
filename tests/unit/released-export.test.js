// The fixtures are models that version 0.1.0 exported, and the answers are that version's.
// For `fast` and `sharp` it was given its own networks with each tensor's values replaced by a
// seeded, repeating pattern, so that the files compress well.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { brotliDecompressSync, gunzipSync } from "node:zlib";
import { loadModel } from "../../pkg/node.js";

const fixture = (name) => readFileSync(`tests/fixtures/released-${name}`);

/** Each answer is a width, a height and the second class's probability. */
const EXPORTS = {
  pixels: {
    file: gunzipSync(fixture("pixels.onnx.gz")),
    tolerance: 1e-6,
    answers: [
      [301, 100, 0.7733162641525269],
      [90, 251, 0.7855226993560791],
    ],
  },
  // Without the crop, both networks give over 0.94 for every one of these.
  "fast-2": {
    file: brotliDecompressSync(fixture("fast.onnx.br")),
    // This pattern magnifies the rounding of the integer products, which has changed since.
    tolerance: 0.01,
    answers: [
      [301, 100, 0.022762],
      [90, 251, 0.034339],
      [300, 224, 0.753313],
    ],
  },
  "sharp-2": {
    file: brotliDecompressSync(fixture("sharp.onnx.br")),
    tolerance: 1e-3,
    answers: [
      [301, 100, 0.022554],
      [90, 251, 0.046081],
      [300, 224, 0.837533],
    ],
  },
};

/** A diagonal ramp, which is steeper in the whole frame than in the centre square. */
function ramp(width, height) {
  const data = Uint8Array.from({ length: width * height * 3 }, (_, at) => {
    const pixel = Math.floor(at / 3);
    return (((pixel % width) + Math.floor(pixel / width)) * 255) / (width + height);
  });
  return { width, height, data };
}

for (const [name, { file, tolerance, answers }] of Object.entries(EXPORTS))
  test(`a released ${name} export keeps its centre crop and its answers`, async () => {
    const model = await loadModel(file);
    for (const [width, height, expected] of answers) {
      const found = model.classify(ramp(width, height)).probabilities[1];
      assert.ok(Math.abs(found - expected) < tolerance, `${found} against ${expected}`);
    }
    model.free();
  });
