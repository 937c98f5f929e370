// An exported model outside the page, on one thread: the library, the crate and ONNX Runtime.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import networks from "../data/networks.json" with { type: "json" };
import { loadModel } from "../pkg/node.js";
import { exportOnnx, featureInfo, initSync, lessonClassifier } from "../pkg/whisker-vision.js";
import { run } from "../scripts/setup/shell.ts";
import { onnxPython, peerGraphs, quickest } from "./support/peer-graphs.ts";
import { median, report } from "./support/report.ts";

const FILE = "target/interfaces.onnx";
const SMALL = { width: 320, height: 240, answers: 30 };
const LARGE = { width: 3264, height: 2448, answers: 5 };
/** Each figure is the median of this many runs, which the contestants take in turn. */
const RUNS = 3;

/** Milliseconds: loading first, then each answer. */
type Timer = (job: typeof SMALL) => number[] | Promise<number[]>;

async function timed<T>(work: () => T): Promise<[Awaited<T>, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

const library: Timer = async ({ width, height, answers }) => {
  const data = new Uint8Array(width * height * 3).map((_, at) => at % 251);
  const file = readFileSync(FILE);
  const [model, loading] = await timed(() => loadModel(file));
  const times = [loading];
  while (times.length <= answers)
    times.push((await timed(() => model.classify({ width, height, data })))[1]);
  model.free();
  return times;
};

function program(command: string, ...args: string[]): Timer {
  const options = {
    encoding: "utf8",
    env: { ...process.env, RTEN_NUM_THREADS: "1", RAYON_NUM_THREADS: "1" },
  } as const;
  return ({ width, height, answers }) =>
    execFileSync(command, [...args, `${width}`, `${height}`, `${answers}`], options)
      .trim()
      .split("\n")
      .map(Number);
}

/** For each timer, the median time of an answer and of loading. */
async function race(timers: Record<string, Timer>, job: typeof SMALL) {
  const runs = Object.entries(timers).map(([name, time]) => ({
    name,
    time,
    all: [] as number[][],
  }));
  for (let turn = 0; turn < RUNS; turn++)
    for (const { time, all } of runs) all.push(await time(job));
  return runs.map(({ name, all }) => ({
    name,
    answer: median(all.map((times) => median(times.slice(1)))),
    loading: median(all.flatMap((times) => times.slice(0, 1))),
  }));
}

run("cargo", ["build", "--locked", "--profile", "vision", "--example", "time_export"]);
const example = join(process.env.CARGO_TARGET_DIR ?? "target", "vision/examples/time_export");
const python = await onnxPython();
const crate = program(example, FILE);
const onnxRuntime = (file: string) => program(python, "bench/support/time_export.py", file);

/** On the file that users are given, and on whichever of its own conversions is quickest. */
async function crateAgainstOnnxRuntime(kind: string): Promise<void> {
  const files = { "the export": FILE, ...(await peerGraphs(FILE, ["probabilities", "unsure"])) };
  const peers = Object.entries(files).map(([name, file]) => [name, onnxRuntime(file)]);
  const results = await race({ crate, ...Object.fromEntries(peers) }, SMALL);
  const { crate: ours = Number.NaN, ...theirs } = Object.fromEntries(
    results.map(({ name, answer }) => [name, answer]),
  );
  const peer = quickest(theirs);
  report({
    name: `${kind}: the crate against ONNX Runtime at its quickest`,
    value: peer.time / ours,
    unit: "×",
    floor: 1.2,
    goal: 2,
    detail: `${ours.toFixed(1)} ms against ${peer.all}`,
  });
}

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
for (const kind of ["pixels", "fast", "sharp"] as const) {
  const head = lessonClassifier(kind, new Float64Array(featureInfo(kind).mainLength).fill(1e-3), 0);
  const weights =
    kind === "pixels" ? undefined : readFileSync(join("data/weights", networks[kind].served.file));
  const [onnx, making] = await timed(() => exportOnnx(head, ["a", "b"], weights ? [weights] : []));
  writeFileSync(FILE, onnx);
  report({ name: `${kind}: making the export`, value: making, unit: " ms" });
  if (weights) await crateAgainstOnnxRuntime(kind);
  const timers = {
    "the library in Node": library,
    "the crate": crate,
    "ONNX Runtime in Python": onnxRuntime(FILE),
  };
  for (const job of [SMALL, LARGE]) {
    for (const { name, answer, loading } of await race(timers, job)) {
      report({
        name: `${kind}: ${job.width}×${job.height} pixels through ${name}`,
        value: answer,
        unit: " ms",
        detail: `loading takes ${loading.toFixed(0)} ms`,
      });
    }
  }
}
