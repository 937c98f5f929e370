import assert from "node:assert/strict";
import { test } from "node:test";
import { safeFileName, uniqueNames } from "../../library/text/file-names.ts";

test("file names keep what they can and cannot leave their folder", () => {
  const expected = {
    "고양이.jpg": "고양이.jpg",
    "=1+1": "=1+1",
    "a/b": "a_b",
    "..\\..\\x": "_._.._x",
    "..": "__",
    "C:": "C_",
    "nul.jpg": "_nul.jpg",
    "end.": "end_",
    "": "_",
    [`${"猫".repeat(200)}.jpg`]: `${"猫".repeat(66)}.jpg`,
  };
  for (const [name, safe] of Object.entries(expected)) assert.equal(safeFileName(name), safe);
});

test("repeated names are numbered, whatever their case", () => {
  const names = ["a.jpg", "A.JPG", "a (2).jpg", "a.jpg", "b/a.jpg"].map(uniqueNames());
  assert.deepEqual(names, ["a.jpg", "A (2).JPG", "a (2) (2).jpg", "a (3).jpg", "b/a.jpg"]);
});
