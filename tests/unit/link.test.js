import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { DEFAULTS, readLink, writeLink } from "../../www/learn/link.ts";

const SEEDED = { seed: 2027, numRuns: 300 };
const rate = fc.double({ min: 0.00001, max: 1, noNaN: true });
const whole = (min, max) => fc.integer({ min, max });
const tenths = whole(-80, 80).map((count) => count / 10);
const pin = fc.record({ rate, iterations: whole(1, 2000) }).map((fields) => ({ ...fields }));
const experiments = fc
  .record(
    {
      rate: fc.double({ min: Number.MIN_VALUE, max: Number.MAX_VALUE, noNaN: true }),
      iterations: whole(1, 100_000),
      features: fc.constantFrom("pixels", "fast"),
      split: fc.constantFrom("train", "test"),
      photo: whole(0, 20_000),
      row: whole(0, 63),
      column: whole(0, 63),
      activation: fc.constantFrom("tanh", "relu", "leakyRelu", "softmax"),
      w: tenths,
      b: tenths,
      slider: rate,
      length: whole(1, 2000),
      pins: fc.array(pin, { maxLength: 5 }),
      l2: fc.double({ min: 0, max: 1000, noNaN: true }),
      photos: whole(0, 20_000),
      stop: whole(0, 2000),
      weight: whole(0, 12_287),
      nudge: rate,
    },
    { requiredKeys: [] },
  )
  .map((changes) => ({ ...DEFAULTS, ...changes }));

const within = (low, high) => (value) => typeof value === "number" && value >= low && value <= high;
const counts = (low, high) => (value) => Number.isInteger(value) && within(low, high)(value);
const among =
  (...choices) =>
  (value) =>
    choices.includes(value);

/** The table in docs/learn.md. */
const ALLOWED = {
  rate: (value) => Number.isFinite(value) && value > 0,
  iterations: counts(1, 100_000),
  features: among("pixels", "fast"),
  split: among("train", "test"),
  photo: counts(0, Number.POSITIVE_INFINITY),
  row: counts(0, 63),
  column: counts(0, 63),
  activation: among("tanh", "relu", "leakyRelu", "softmax"),
  w: within(-8, 8),
  b: within(-8, 8),
  slider: within(0.00001, 1),
  length: counts(1, 2000),
  pins: (pins) =>
    pins.length <= 5 &&
    pins.every((pin) => ALLOWED.slider(pin.rate) && ALLOWED.length(pin.iterations)),
  l2: within(0, 1000),
  photos: counts(0, Number.POSITIVE_INFINITY),
  stop: counts(0, 2000),
  weight: counts(0, 12_287),
  nudge: within(0.000001, 1),
};

test("a link gives back exactly its experiment and its data set", () => {
  const roundTrip = (experiment) =>
    assert.deepEqual(readLink(writeLink(experiment, "course")), {
      experiment,
      data: "course",
      unread: [],
    });
  fc.assert(fc.property(experiments, roundTrip), SEEDED);
});

test("a part that cannot be read is named, and the rest is used", () => {
  for (const part of [
    "rate=0",
    "rate=",
    "rate=0x10",
    "rate=1e999",
    "stop=1.5",
    "pins=0.1",
    "data=<b>x",
    "raet=1",
    "l2=2",
    "constructor=1",
  ]) {
    assert.deepEqual(readLink(`l2=1&${part}`), {
      experiment: { ...DEFAULTS, l2: 1 },
      unread: [part],
    });
  }
});

test("what mail and chat add to a link is passed over", () => {
  const link = { experiment: { ...DEFAULTS, rate: 0.01 }, data: "course", unread: [] };
  for (const added of [".", ").", "&utm_source=a&fbclid=b", "?utm_medium=c", "%22", "&"])
    assert.deepEqual(readLink(`data=course&rate=0.01${added}`), link, added);
  assert.deepEqual(readLink("data=course&amp;rate=0.01"), link);
});

test("a cut or altered link gives allowed settings", () => {
  const outcomes = { read: 0, refused: 0 };
  const slip = fc.string({ unit: fc.constantFrom(..."0123456789-.ex_&=%"), maxLength: 3 });
  const property = fc.property(
    experiments,
    fc.nat(),
    fc.constantFrom(0, 1, 2, 20, Number.POSITIVE_INFINITY),
    fc.oneof(slip, slip, fc.string({ unit: "binary" })),
    (experiment, place, cut, text) => {
      const query = writeLink(experiment, "drawn");
      const at = place % (query.length + 1);
      const link = readLink(query.slice(0, at) + text + query.slice(at + cut));
      outcomes[link.unread.length ? "refused" : "read"]++;
      for (const [key, value] of Object.entries(link.experiment))
        assert.ok(ALLOWED[key](value), `${key} is ${JSON.stringify(value)}`);
    },
  );
  fc.assert(property, { ...SEEDED, numRuns: 3000 });
  assert.ok(outcomes.read > 100 && outcomes.refused > 100, JSON.stringify(outcomes));
});
