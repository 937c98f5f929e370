import assert from "node:assert/strict";
import { test } from "node:test";
import { outline, strideFor } from "../../www/ui/plot-points.ts";

test("a line takes even iterations only, and at most one a pixel", () => {
  assert.deepEqual([0.01, 2, 3.1, 400].map(strideFor), [2, 2, 4, 400]);
});

test("the band keeps every peak and trough of the values that share a pixel", () => {
  //              0  1  2  3  4  5  6  7  8
  const values = [5, 9, 1, 6, 4, 3, 4, 7, 2];
  assert.deepEqual(outline(values, 4), [1, 7, 8, 8, 5, 2]);
  assert.deepEqual(outline([], 2), []);
});
