import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { planFolders } from "../../library/import/folders.ts";
import { safeFileName, uniqueNames } from "../../library/text/file-names.ts";

const SKIPPED = "(skipped)";
const IGNORED = "(ignored)";

/** Each path with the class that it belongs in. A star marks a held-out photo. */
const LAYOUTS = {
  "class folders": { "cat/1.jpg": "cat", "dog/1.JPG": "dog" },
  "two wrapping folders": { "a/b/cat/1.jpg": "cat", "a/b/dog/1.jpg": "dog" },
  "one class folder": { "pets/cat/1.jpg": "cat", "pets/cat/2.jpg": "cat" },
  "no folders": { "1.jpg": "loose", "2.jpg": "loose" },
  "folders inside a class": {
    "cat/2020/1.jpg": "cat",
    "cat/2021/1.jpg": "cat",
    "dog/1.jpg": "dog",
  },
  "one class with a folder inside": {
    "cat/1.jpg": "cat",
    "cat/2.jpg": "cat",
    "cat/old/3.jpg": "cat",
  },
  "train, test and val": {
    "x/train/cat/1.jpg": "cat",
    "x/train/dog/1.jpg": "dog",
    "x/Test/cat/1.jpg": "cat*",
    "x/val/dog/1.jpg": "dog*",
  },
  "doubled split folders, and photos to predict": {
    "seg_train/seg_train/sea/1.jpg": "sea",
    "seg_train/seg_train/ice/1.jpg": "ice",
    "seg_test/seg_test/sea/1.jpg": "sea*",
    "seg_pred/seg_pred/1.jpg": SKIPPED,
  },
  "splits in a wrapper called test": {
    "test/train/cat/1.jpg": "cat",
    "test/val/cat/1.jpg": "cat*",
  },
  "a test folder without labels": {
    "train/cat/1.jpg": "cat",
    "train/dog/1.jpg": "dog",
    "test/1.jpg": SKIPPED,
  },
  "splits inside each class": {
    "cat/train/1.jpg": "cat",
    "cat/test/1.jpg": "cat*",
    "dog/train/1.jpg": "dog",
    "dog/test/1.jpg": "dog*",
  },
  "one class with splits inside": { "cat/train/1.jpg": "cat", "cat/test/1.jpg": "cat*" },
  "a class called train": { "car/1.jpg": "car", "train/1.jpg": "train" },
  "the class called train, alone": { "train/1.jpg": "train" },
  "classes called test 1 and test 2": { "test 1/1.jpg": "test 1", "test 2/1.jpg": "test 2" },
  "a class called train inside the splits": {
    "train/car/1.jpg": "car",
    "train/train/1.jpg": "train",
    "test/car/1.jpg": "car*",
    "test/train/1.jpg": "train*",
  },
  "train beside a folder of other photos": {
    "train/cat/1.jpg": "cat",
    "train/dog/1.jpg": "dog",
    "unlabelled/1.jpg": SKIPPED,
  },
  "side files beside the wrapper": {
    "cover.jpg": SKIPPED,
    LICENSE: SKIPPED,
    "notes/labels.csv": SKIPPED,
    "photos/cat/1.jpg": "cat",
    "photos/dog/1.jpg": "dog",
  },
  "what systems leave behind": {
    "__MACOSX/pets/cat/._1.jpg": IGNORED,
    "pets/.DS_Store": IGNORED,
    "pets/cat/Thumbs.db": IGNORED,
    "pets/cat/._1.jpg": IGNORED,
    "pets/.ipynb_checkpoints/1.jpg": SKIPPED,
    "pets/cat/1.jpg": "cat",
    "pets/.22 shells/1.jpg": ".22 shells",
  },
  "odd starts": { "/cat/1.jpg": "cat", "./dog/1.jpg": "dog", "../fox/1.jpg": "fox" },
  "one name in two normal forms": { "Rato\u0301n/1.jpg": "Ratón", "Rat\u00f3n/2.jpg": "Ratón" },
  "names that mean something to JavaScript": {
    "__proto__/1.jpg": "__proto__",
    "2/1.jpg": "2",
    "0/1.jpg": "0",
  },
};

for (const [name, expected] of Object.entries(LAYOUTS)) {
  test(`finds the classes in ${name}`, () => {
    const paths = Object.keys(expected);
    const plan = planFolders(
      paths.map((path) => ({ path })),
      "loose",
    );
    const found = Object.fromEntries([
      ...paths.map((path) => [path, IGNORED]),
      ...plan.skipped.map(({ path }) => [path, SKIPPED]),
      ...plan.photos.map((each) => [each.path, each.className + (each.heldOut ? "*" : "")]),
    ]);
    assert.deepEqual(found, expected);
  });
}

test("every file of any tree is planned, skipped or ignored, once", () => {
  const part = fc.constantFrom("train", "test", "val", "a", "b", ".x", "..", "", "__MACOSX");
  const path = fc.tuple(fc.array(part, { maxLength: 4 }), fc.constantFrom("1.jpg", "n.txt"));
  const property = fc.property(fc.array(path), (paths) => {
    const plan = planFolders(
      paths.map((parts) => ({ path: parts.flat().join("/") })),
      "loose",
    );
    assert.equal(plan.photos.length + plan.skipped.length + plan.systemFiles, paths.length);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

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
