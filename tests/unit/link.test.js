import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { DEFAULTS, READERS, readLink, writeLink } from "../../www/learn/link.ts";

const SEEDED = { seed: 2027, numRuns: 300 };
const rate = fc.double({ min: 0.00001, max: 1, noNaN: true });
const experiments = fc
  .record({
    rate: fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true }),
    iterations: fc.integer({ min: 1, max: 100_000 }),
    features: fc.constantFrom("pixels", "fast"),
    w: fc.integer({ min: -80, max: 80 }).map((tenths) => tenths / 10),
    pins: fc.array(
      fc.record({ rate, iterations: fc.integer({ min: 1, max: 2000 }) }).map((pin) => ({ ...pin })),
      { maxLength: 5 },
    ),
    l2: fc.double({ min: 0, max: 1000, noNaN: true }),
  })
  .map((changes) => ({ ...DEFAULTS, ...changes }));

test("a link gives back exactly its experiment and its data set", () => {
  const roundTrip = (experiment) =>
    assert.deepEqual(readLink(writeLink(experiment, "course")), { experiment, data: "course" });
  fc.assert(fc.property(experiments, roundTrip), SEEDED);
});

test("a malformed link gives the defaults and names the part", () => {
  for (const part of [
    "rate=0",
    "rate=",
    "rate=0x10",
    "rate=1e999",
    "stop=1.5",
    "pins=0.1",
    "data=<b>",
    "raet=1",
    "l2=2",
    "constructor=1",
  ]) {
    assert.deepEqual(readLink(`l2=1&${part}`), { experiment: DEFAULTS, malformed: part });
  }
});

test("a cut or altered link gives valid settings, or the defaults", () => {
  const property = fc.property(
    experiments,
    fc.nat(200),
    fc.nat(9),
    fc.string(),
    (experiment, at, cut, text) => {
      const whole = writeLink(experiment, "drawn");
      const link = readLink(whole.slice(0, at) + text + whole.slice(at + cut * cut));
      if (link.malformed !== undefined) return assert.deepEqual(link.experiment, DEFAULTS);
      for (const [key, value] of Object.entries(link.experiment)) {
        if (key !== "pins") assert.equal(READERS[key](String(value)), value || 0);
      }
    },
  );
  fc.assert(property, SEEDED);
});
