import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import * as lesson from "../../pkg/whisker.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs } from "../support/data.js";

lesson.initSync({ module: readFileSync("pkg/whisker_bg.wasm") });
const { Dataset, Trainer } = lesson;

const X = [
  [1, -2, -1],
  [3, 0.5, -3.2],
];
const Y = [1, 1, 0];

test("the course's functions give the notebook's values", (context) => {
  assertClose(lesson.sigmoid([0, 2]), [0.5, 0.88079708], 1e-8);
  assert.equal(lesson.sigmoid(0), 0.5);
  assert.deepEqual(lesson.initialize_with_zeros(2), { w: new Float64Array(2), b: 0 });

  const { dw, db, cost } = lesson.propagate([[1], [2]], 1.5, X, [Y]);
  assertClose([...dw, db, cost], [0.25071532, -0.06604096, -0.125004045, 0.159005377], 1e-8);

  const log = context.mock.method(console, "log", () => {});
  const { w, b } = lesson.optimize([1, 2], 1.5, X, Y, 100, 0.009, true);
  assertClose([...w, b], [0.80956046, 2.0508202, 1.59487132], 1e-8);
  assert.deepEqual(
    log.mock.calls.map((call) => call.arguments),
    [["Cost after iteration 0: 0.159005"]],
  );

  const others = [[1, -1.1, -3.2], new Float64Array([1.2, 2, 0.1])];
  assert.deepEqual([...lesson.predict([0.1124579, 0.23106775], -0.3, others)], [1, 1, 0]);
});

test("`model` on a flattened set agrees with `Trainer`", () => {
  const data = Dataset.drawn(20, 8, 8);
  const sets = ["train", "test"].flatMap((split) => [data.flattened(split), data.labels(split)]);
  const readable = lesson.model(...sets);
  const trainer = new Trainer(data);
  assertClose(trainer.train(2000).costs, readable.costs, 1e-12);
  assertClose(trainer.parameters().w, readable.w, 1e-12);
  assert.deepEqual([readable.num_iterations, readable.learning_rate], [2000, 0.005]);
});

test("the reference run, in chunks", needs(COURSE_SET), () => {
  const [reference] = JSON.parse(readFileSync("tests/fixtures/reference.json"));
  const trainer = new Trainer(lesson.load_dataset(readFileSync(COURSE_SET)), {
    learningRate: 0.005,
  });
  assert.equal(trainer.train(100).costs.length, 1);
  const { iteration, costs } = trainer.train(1900);
  assertClose(costs, reference.costs, 1e-9);
  const { trainAccuracy, testAccuracy } = trainer.evaluate();
  assert.deepEqual([iteration, trainAccuracy, testAccuracy], [2000, 99.04306220095694, 70]);
});

test("L2, subsets and both cost histories agree with NumPy", async () => {
  const data = Dataset.drawn(45, 11, 12);
  const file = join(mkdtempSync(join(tmpdir(), "whisker-")), "set.json");
  const split = (name) => [[...data.pixels(name)], [...data.labels(name)]];
  writeFileSync(file, JSON.stringify([split("train"), split("test")]));
  const script = ["tests/reference/descent.py", file, "0.02", "300", "7", "37"];
  const numpy = JSON.parse(execFileSync(await ensurePython(), script));
  for (const form of ["gram", "direct"]) {
    const settings = { learningRate: 0.02, l2: 7, trainCount: 37, history: true, form };
    const trainer = new Trainer(data, settings);
    trainer.train(300);
    const [{ train, test, bestStop }, { w, b }] = [trainer.history(), trainer.parameters()];
    assertClose(
      [...train, ...test, ...w, b],
      [...numpy.train, ...numpy.test, ...numpy.w, numpy.b],
      1e-11,
    );
    assert.equal(bestStop, numpy.best);

    trainer.restart({ ...settings, testHistory: false });
    trainer.train(300);
    assert.deepEqual(trainer.history(), { train, test: new Float64Array(), bestStop: undefined });
  }
});

test("bad input throws a typed error that states the numbers, and the module lives on", () => {
  const data = Dataset.drawn(4, 2, 4);
  const trainer = new Trainer(data);
  const dots = (labels) => ({ pixels: new Uint8Array(3 * labels.length), labels });
  for (const [call, kind, message] of [
    [() => lesson.propagate([1], 0, X, Y), "WrongShape", /expected 1, found 2/],
    [() => lesson.propagate([1, 2], 0, [[1, 2], [3]], Y), "WrongShape", /expected 2, found 1/],
    [() => lesson.propagate([1, 2], 0, X, [0, 1, 7]), "BadLabel", /example 2 is 7/],
    [() => lesson.propagate([1, 2], 0, X, [0, 1.7, 1]), "BadLabel", /example 1 is 1\.7/],
    [() => lesson.model(X, Y, X, [0, Number.NaN, 1]), "BadLabel", /example 1 is NaN/],
    [() => Dataset.fromPhotos(dots([0, 1.7]), dots([1]), ["a", "b"], 1), "BadLabel", /1\.7/],
    [() => Dataset.fromPhotos(dots([0]), dots([Number.NaN]), ["a", "b"], 1), "BadLabel", /NaN/],
    [() => Dataset.drawn(4, 2, 4, 1.7), "BadArgument", /seed.*1\.7/],
    [() => new Trainer(data, { iterations: 1.5 }), "BadArgument", /iterations.*1\.5/],
    [() => lesson.propagate([1, 2], 0, [[], []], []), "EmptySet", /0 examples/],
    [() => lesson.propagate([1, "2"], 0, X, Y), "BadArgument", /w must be a list of numbers/],
    [() => lesson.predict([1, 2], undefined, X), "NotFinite", /NaN/],
    [() => lesson.predict([1, 2], 0, null), "BadArgument", /X/],
    [() => lesson.optimize([1, 2], 0, X, Y, 1.5), "BadArgument", /1\.5/],
    [() => lesson.initialize_with_zeros(4e9), "TooLarge", /4000000000/],
    [() => new Trainer(data, { learningRate: -1 }), "BadLearningRate", /-1/],
    [() => new Trainer(data, { learningRate: Number.NaN }), "BadLearningRate", /NaN/],
    [() => new Trainer(data, { learningRate: "0.1" }), "BadArgument", /learningRate/],
    [() => new Trainer(data, { learning_rate: 0.1 }), "BadArgument", /learning_rate/],
    [() => new Trainer(data, 0.1), "BadArgument", /object/],
    [() => trainer.train(-1), "BadArgument", /-1/],
    [() => trainer.train(2e9), "TooManyIterations", /2000000000/],
    [() => Dataset.fromBytes(new Uint8Array(3)), "DamagedFile", /cut short/],
    [() => Dataset.fromBytes("photos"), "BadArgument", /Uint8Array/],
    [() => Dataset.drawn(0), "EmptySet", /0 examples/],
    [
      () => data.withFeatures(new Float32Array(8), new Float32Array(5)),
      "WrongShape",
      /expected 4, found 5/,
    ],
    [() => data.pixels("both"), "BadArgument", /train/],
  ]) {
    assert.throws(call, (error) => error instanceof Error);
    assert.throws(call, { name: "WhiskerError", kind, message });
  }
  assert.equal(trainer.train(1).iteration, 1);
});
