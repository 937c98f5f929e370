// An exported model outside the page, on one thread: the library, the crate and ONNX Runtime.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import networks from "../data/networks.json" with { type: "json" };
import { loadModel } from "../pkg/node.js";
import { exportOnnx, featureInfo, initSync, lessonClassifier } from "../pkg/whisker-vision.js";
import { ensurePython } from "../scripts/setup/python.ts";
import { run } from "../scripts/setup/shell.ts";
import { median, report } from "./support/report.ts";

const FILE = "target/interfaces.onnx";
const SIZES = [
  [320, 240],
  [3264, 2448],
] as const;

/** Milliseconds: loading first, then each answer. */
type Timer = (width: number, height: number) => number[] | Promise<number[]>;

async function timed<T>(work: () => T): Promise<[Awaited<T>, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

const library: Timer = async (width, height) => {
  const data = new Uint8Array(width * height * 3).map((_, at) => at % 251);
  const file = readFileSync(FILE);
  const [model, loading] = await timed(() => loadModel(file));
  const times = [loading];
  while (times.length <= 5)
    times.push((await timed(() => model.classify({ width, height, data })))[1]);
  model.free();
  return times;
};

function program(command: string, ...args: string[]): Timer {
  const options = {
    encoding: "utf8",
    env: { ...process.env, RTEN_NUM_THREADS: "1", RAYON_NUM_THREADS: "1" },
  } as const;
  return (width, height) =>
    execFileSync(command, [...args, FILE, `${width}`, `${height}`], options)
      .trim()
      .split("\n")
      .map(Number);
}

run("cargo", ["build", "--locked", "--profile", "vision", "--example", "time_export"]);
const timers = {
  "the library in Node": library,
  "the crate": program(
    join(process.env.CARGO_TARGET_DIR ?? "target", "vision/examples/time_export"),
  ),
  "ONNX Runtime in Python": program(await ensurePython(), "bench/support/time_export.py"),
};

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
for (const kind of ["pixels", "fast", "sharp"] as const) {
  const head = lessonClassifier(kind, new Float64Array(featureInfo(kind).mainLength).fill(1e-3), 0);
  const weights =
    kind === "pixels" ? undefined : readFileSync(join("data/weights", networks[kind].served.file));
  const [onnx, making] = await timed(() => exportOnnx(head, ["a", "b"], weights ? [weights] : []));
  writeFileSync(FILE, onnx);
  report({ name: `${kind}: making the export`, value: making, unit: " ms" });
  for (const [name, time] of Object.entries(timers)) {
    for (const [width, height] of SIZES) {
      const [loading = Number.NaN, ...answers] = await time(width, height);
      report({
        name: `${kind}: ${width}×${height} pixels through ${name}`,
        value: median(answers),
        unit: " ms",
        detail: `loading takes ${loading.toFixed(0)} ms`,
      });
    }
  }
}
