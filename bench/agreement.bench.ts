// How well an export in ONNX Runtime, which does not round the layers' inputs, agrees with Whisker.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { train } from "../pkg/node.js";
import { ensurePython } from "../scripts/setup/python.ts";
import { report } from "./support/report.ts";
import { CHOSEN_TASKS } from "./support/tasks.ts";
import { mean, ofEachClass, photosOf } from "./support/teach-page.ts";

const FILE = "target/agreement.onnx";
const python = await ensurePython();

/** For each test photo, whether the labels agree and how far apart that label's probabilities are. */
async function compare(task: string, features: "fast" | "sharp") {
  // Few photos leave many answers torn, which is when rounding matters most.
  const examples = ofEachClass(photosOf(task, "train"), 0, 10).map(({ path, label }) => ({
    photo: readFileSync(path),
    label,
  }));
  const { model } = await train(examples, { features, weights: "data/weights" });
  writeFileSync(FILE, await model.toOnnx());
  const paths = ofEachClass(photosOf(task, "test"), 0, 20).map(({ path }) => path);
  const ours = await Promise.all(paths.map((path) => model.classifyPhoto(readFileSync(path))));
  model.free();
  const script = ["bench/support/export_answers.py", FILE, ...paths];
  const theirs: number[][] = JSON.parse(execFileSync(python, script, { encoding: "utf8" }));
  return ours.map(({ probability, probabilities }, at) => {
    const others = theirs[at] ?? [];
    const other = others[probabilities.indexOf(probability)] ?? Number.NaN;
    return { agrees: other === Math.max(...others), gap: Math.abs(other - probability) };
  });
}

for (const features of ["fast", "sharp"] as const) {
  const photos = [];
  for (const task of CHOSEN_TASKS) photos.push(...(await compare(task, features)));
  const [agreeing, gaps] = [photos.filter(({ agrees }) => agrees), photos.map(({ gap }) => gap)];
  report({
    name: `${features}: labels that agree with ONNX Runtime`,
    value: (100 * agreeing.length) / photos.length,
    unit: "%",
    floor: 99,
    detail: `${agreeing.length} of ${photos.length} photos`,
  });
  report({
    name: `${features}: the mean gap in probability`,
    value: mean(gaps),
    unit: "",
    floor: 0.01,
    lowerIsBetter: true,
    detail: `the largest is ${Math.max(...gaps).toPrecision(2)}`,
  });
}
