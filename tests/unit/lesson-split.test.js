import assert from "node:assert/strict";
import { test } from "node:test";
import { mix, shortlist, split } from "../../www/learn/own/split.ts";

const photos = (length, more = () => ({})) =>
  Array.from({ length }, (_, at) => ({ at, heldOut: false, ...more(at) }));
const sizes = ({ train, test }) => [train.length, test.length];

test("the last fifth is the test, unless photos are held out or a recording would be cut", () => {
  assert.deepEqual(sizes(split(photos(2))), [1, 1]);
  assert.deepEqual(split(photos(10)).test, photos(10).slice(8));
  assert.deepEqual(sizes(split(photos(10, (at) => ({ heldOut: at < 3 })))), [7, 3]);
  assert.deepEqual(sizes(split(photos(10, () => ({ heldOut: true })))), [8, 2]);
  assert.deepEqual(sizes(split(photos(10, (at) => ({ recording: at < 6 ? "a" : "b" })))), [6, 4]);
  assert.deepEqual(sizes(split(photos(10, () => ({ recording: "a" })))), [8, 2]);
});

test("a large class is sampled from end to end", () => {
  const chosen = shortlist(photos(3000));
  assert.deepEqual([sizes(split(chosen)), chosen.at(-1).at], [[240, 60], 2990]);
  assert.deepEqual(
    sizes(split(shortlist(photos(3000, (at) => ({ heldOut: at < 10 }))))),
    [240, 10],
  );
});

test("the first photos of a set have their share of each class", () => {
  assert.deepEqual(
    mix([photos(4), photos(2)]).map(({ label }) => label),
    [1, 0, 0, 1, 0, 0],
  );
});
