import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { pack, unpack } from "../../library/standalone/packing.ts";
import { answerFrames } from "../../www/player/frames.ts";
import { Steady, UNSURE } from "../../www/player/steady.ts";

test("a packed file comes back whole, from text that is safe in a script's string", () =>
  fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 300, size: "max" }), async (file) => {
      const text = await pack(file);
      assert.doesNotMatch(text, /["\\<]|[^ -~]/);
      assert.deepEqual(await unpack(text), file);
    }),
    { seed: 1, numRuns: 60 },
  ));

/** What is shown after each of these answers, which come `gap` ms apart. */
function shown(answers, gap) {
  const steady = new Steady();
  return answers.map((answer, at) => steady.add(answer, 1000 + at * gap));
}
const repeated = (answers, times) => Array(times).fill(answers).flat();

test("the answer on show holds through flicker", () => {
  for (const gap of [5, 33, 100])
    for (const flicker of [
      [1, 0],
      [1, 1, 0, 0],
      [0, 0, 0, UNSURE],
      [1, 2, 0],
    ])
      assert.deepEqual(new Set(shown([0, ...repeated(flicker, 100)], gap)), new Set([0]));
});

test("a new answer takes over in a third of a second, and never by one frame", () => {
  for (const gap of [5, 33, 100]) {
    const after = gap * shown([0, ...repeated([UNSURE], 100)], gap).indexOf(UNSURE);
    assert.ok(after >= 300 && after <= 400, `${after} ms`);
  }
  assert.deepEqual(shown([0, 1, 0, 0, 1, 1], 2000), [0, 0, 0, 0, 0, 0].with(5, 1));
});

test("a class that has gone is not held, however its rivals split the votes", () => {
  assert.notEqual(shown([0, ...repeated([1, 2, 3, 4, 5], 10)], 33).at(-1), 0);
});

test("frames are skipped while the lanes are full, and a failure ends the loop", async () => {
  const video = { requestVideoFrameCallback: setImmediate };
  const calls = [];
  const answer = () => new Promise((resolve, reject) => calls.push({ resolve, reject }));
  const loop = answerFrames(video, 2, answer, new AbortController().signal);
  const afterManyFrames = async () => {
    for (let frame = 0; frame < 10; frame++) await nextTurn();
    return calls.length;
  };
  assert.equal(await afterManyFrames(), 1);
  calls[0].resolve();
  assert.equal(await afterManyFrames(), 3);
  calls[1].reject(new Error("Crashed"));
  await assert.rejects(loop, /Crashed/);
});
