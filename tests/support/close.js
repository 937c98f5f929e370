import assert from "node:assert/strict";

/** Fails unless the two lists are as long and nowhere further apart than `tolerance`. */
export function assertClose(found, expected, tolerance) {
  assert.equal(found.length, expected.length);
  for (const [index, value] of Array.from(found, Number).entries()) {
    const wanted = expected[index];
    assert.ok(Math.abs(value - wanted) <= tolerance, `value ${index} is ${value}, not ${wanted}`);
  }
}
