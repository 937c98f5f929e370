// The NumPy that the page shows, the gradient figures and the homework check, against NumPy itself.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import * as lesson from "../../pkg/whisker.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import { readParameters } from "../../www/learn/ideas/homework/npz.ts";
import { readCosts } from "../../www/learn/ideas/homework/pasted-costs.ts";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs } from "../support/data.js";

lesson.initSync({ module: readFileSync("pkg/whisker_bg.wasm") });
const folder = mkdtempSync(join(tmpdir(), "whisker-"));
after(() => rmSync(folder, { recursive: true }));

const drawn = lesson.Dataset.drawn(40, 4);
const course = existsSync(COURSE_SET) && lesson.load_dataset(readFileSync(COURSE_SET));

async function inNumPy(script, data, ...args) {
  const set = join(folder, "set.json");
  writeFileSync(set, JSON.stringify([[...data.pixels("train")], [...data.labels("train")]]));
  const command = [`tests/reference/${script}.py`, set, ...args.map(String)];
  return execFileSync(await ensurePython(), command, { encoding: "utf8", maxBuffer: 1e7 });
}

test("the page's NumPy gives the reference run", needs(COURSE_SET), async () => {
  const [reference] = JSON.parse(readFileSync("tests/fixtures/reference.json"));
  const { costs, b } = JSON.parse(await inNumPy("page_formulas", course, 2000, 0, 0, 1));
  assertClose([...costs, b], [...reference.costs, reference.b], 1e-9);
});

test("the computation graph, the batch and the nudges agree with the page's NumPy", async () => {
  const [place, step] = [6240, 0.001];
  for (const label of [0, 1]) {
    const photo = drawn.labels("train").indexOf(label);
    const numpy = JSON.parse(await inNumPy("page_formulas", drawn, 30, photo, place, step));
    const graph = lesson.traceGraph(drawn, "train", photo, numpy.w, numpy.b, place, step);
    const batch = lesson.traceBatch(drawn, numpy.w, numpy.b, place, step);
    const { z, a, loss, da, dz, dw, db } = graph;
    assertClose([z, a, loss, da, dz, dw, db], numpy.graph, 1e-11);
    assertClose([da * graph.sigmoidSlope], [dz], 1e-14);
    assertClose([...batch.dw, batch.db, batch.nudge.before], numpy.batch, 1e-11);
    assertClose([graph.nudge.slope, batch.nudge.slope], numpy.slopes, 1e-9);
    // The loss bends by a quarter at most, so a slope is off by an eighth of the step at most.
    assertClose(numpy.slopes, [dw, batch.dw[place]], step / 8);
    assertClose(
      [...numpy.softmax, numpy.squaredError, numpy.l2],
      [0.5, 0.25, 0.25, 9 / 16, 1.3],
      1e-15,
    );
  }
});

describe("checking homework", () => {
  const ITERATIONS = 500;
  before(() => inNumPy("student", drawn, ITERATIONS, folder));

  const parameters = (name) =>
    readParameters(new Blob([readFileSync(join(folder, `${name}.npz`))]), 12288);
  const costs = (name) => readCosts(readFileSync(join(folder, `${name}.txt`), "utf8"));
  function mark(homework) {
    const { matches, slips } = lesson.markHomework(drawn, homework, 0.005, ITERATIONS);
    return matches
      ? ["match"]
      : slips.map(({ kind, value }) => (value ? `${kind} ${value}` : kind));
  }

  test("w and b name each slip that changes them", async () => {
    for (const [name, expected = name] of [
      ["right", "match"],
      ["float32", "match"],
      ["noDivision"],
      ["wrongReshape"],
      ["pixelOrder"],
      ["gradientNotAveraged"],
      ["flippedGradient"],
      ["biasNotUpdated"],
      ["wrongRate", "wrongRate 0.002"],
      ["wrongIterations", "wrongIterations 200"],
    ]) {
      assert.equal(mark(await parameters(name))[0], expected, name);
    }
    assert.deepEqual(mark(await parameters("unknown")), []);
  });

  test("printed costs name each slip that changes them, or all that give NaN", () => {
    for (const [name, expected = name] of [
      ["right", "match"],
      ["float32", "match"],
      ["wrongReshape"],
      ["costNotAveraged"],
      ["flippedCost"],
      ["wrongRate", "wrongRate 0.002"],
    ]) {
      assert.deepEqual(mark(costs(name)), [expected], name);
    }
    for (const name of ["noDivision", "gradientNotAveraged", "flippedGradient"])
      assert.ok(mark(costs(name)).includes(name), name);
    assert.deepEqual(mark(costs("unknown")), []);
  });

  test("costs are read in the forms that Python prints", () => {
    for (const text of [
      "Cost after iteration 0: 0.7125\r\nCost after iteration 100: 0.5\r\nCost after iteration 200: nan",
      "RuntimeWarning: divide by zero in log, line 12\n[0.7125, 0.5, nan]\ntest accuracy: 70.0 %",
      "[array(0.7125), array(0.5), array(nan)]",
      "[np.float64(0.7125), np.float64(5e-01), np.float64(nan)]",
      "Costs = [0.7125 0.5\n nan]",
      "iteration,train_cost,test_cost\n0,0.7125,0.7125\n100,0.5,0.7\n200,nan,nan",
      "iteration\tcost\n0\t0,7125\n100\t0,5\n200\tnan",
      "0,7125\n0,5\nnan",
      "0.0 0.7125\n100.0 ０.５\n200.0 nan",
    ]) {
      const costs = [0.7125, 0.5, Number.NaN].map((cost, place) => [100 * place, cost]);
      assert.deepEqual(readCosts(text), { costs: { costs, decimals: 4 } }, text);
    }
    assert.throws(() => readCosts("0.712547"), /at least two/);
    assert.throws(() => readCosts("0 0.69\n100 0.5\n0 0.69"), /several runs/);
    for (const text of ["0.69 0\n0.5 100", "0,\n100,0.5\n200,0.4"])
      assert.throws(() => readCosts(text), /an iteration and then its cost/);
  });

  test("a wrong file is explained", async () => {
    await assert.rejects(readParameters(new Blob(["w = 1"]), 12288), /not an \.npz.*np\.savez/);
    const file = new Blob([readFileSync(join(folder, "right.npz"))]);
    await assert.rejects(readParameters(file, 209), /12,288 values, and should have 209/);
  });
});
