// The lesson's training in a browser, against NumPy and TensorFlow.js, at equal results.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { serve } from "../library/node/serve.ts";
import { Dataset, initSync } from "../pkg/whisker.js";
import { type BrowserName, launchBrowser } from "../scripts/browser.ts";
import { ensurePython } from "../scripts/setup/python.ts";
import { SetupError } from "../scripts/setup/shell.ts";
import type { Timed } from "./support/descent-page.js";
import { TENSORFLOW_MOUNTS } from "./support/peer.ts";
import { median, report } from "./support/report.ts";

const BROWSERS = ["chromium", "firefox"] as const;
const SETS = "target/bench-sets";
const COURSE_SET = "data/catvnoncat.safetensors";
/** A cold time is the first run in a new browser, so each takes a browser of its own. */
const COLD_STARTS = 5;

const FORMS = {
  course: "the course's NumPy",
  recycled: "the course's NumPy, reusing products as Whisker does",
  gram: "NumPy in Gram form",
  tuned: "NumPy in Gram form, tuned by hand",
  "recycled-gram": "NumPy in Gram form, reusing products as Whisker does",
};
type Form = keyof typeof FORMS;

interface Race {
  set: string;
  iterations: number;
  rounds: number;
}

/** The course set for 0 photos, else a drawn one. */
function makeSet(photos: number): string {
  const name = `${photos}.safetensors`;
  if (photos) writeFileSync(`${SETS}/${name}`, Dataset.drawn(photos).toBytes());
  else if (existsSync(COURSE_SET)) copyFileSync(COURSE_SET, `${SETS}/${name}`);
  else throw new SetupError("This benchmark needs the course set.");
  return name;
}

/** On all cores, and for the Gram form's small products also on one. The faster counts. */
async function inNumPy(form: Form, { set, iterations, rounds }: Race): Promise<Timed> {
  // Left to itself, OpenBLAS picks its fastest kernels and uses every core.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(OPENBLAS|OMP)_/.test(name)),
  );
  const python = await ensurePython();
  const args = ["bench/support/descent.py", `${SETS}/${set}`, form, `${iterations}`, `${rounds}`];
  const run = (threads: object): Timed =>
    JSON.parse(execFileSync(python, args, { env: { ...env, ...threads }, encoding: "utf8" }));
  const onAll = run({});
  if (form === "course" || form === "recycled") return onAll;
  const onOne = run({ OPENBLAS_NUM_THREADS: "1" });
  return median(onOne.times) < median(onAll.times) ? onOne : onAll;
}

async function inBrowser(name: BrowserName, who: string, { set, iterations, rounds }: Race) {
  const browser = await launchBrowser(name);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    // A browser that has only just started is still busy with itself.
    await setTimeout(1000);
    const call = `page.${who}("sets/${set}", ${iterations}, ${rounds})`;
    return (await page.evaluate(
      `import("/support/descent-page.js").then((page) => ${call})`,
    )) as Timed;
  } finally {
    await browser.close();
  }
}

async function fromCold(name: BrowserName, race: Race): Promise<Timed> {
  const first = await inBrowser(name, "whisker", { ...race, rounds: 1 });
  while (first.times.length < COLD_STARTS)
    first.times.push(...(await inBrowser(name, "whisker", { ...race, rounds: 1 })).times);
  return first;
}

function assertEqualResults(found: Timed, expected: Timed, tolerance: number): void {
  const [ours, theirs] = [found, expected].map(({ costs, b, accuracies }) => [
    ...costs,
    b,
    ...accuracies,
  ]);
  assert.equal(ours?.length, theirs?.length);
  const gap = Math.max(
    ...(ours ?? []).map((value, index) => Math.abs(value - (theirs?.[index] ?? Number.NaN))),
  );
  assert.ok(gap < tolerance, `The results differ by ${gap}`);
}

const describe = ({ times, note }: Timed) => `${median(times).toFixed(1)} ms (${note})`;

type Bars = { floor?: number; goal?: number };

/** Floors and goals are for Chromium. */
function compare(name: string, browser: BrowserName, ours: Timed, peer: Timed, bars: Bars = {}) {
  report({
    name: `${name}, in ${browser}`,
    value: median(peer.times) / median(ours.times),
    unit: "×",
    ...(browser === "chromium" && bars),
    detail: `${describe(ours)} against ${describe(peer)}`,
  });
}

/** Races Whisker, warm, against each of these forms. */
async function warm(title: string, race: Race, forms: [Form, Bars?][]) {
  const peers: Timed[] = [];
  for (const [form] of forms)
    peers.push(
      await inNumPy(form, { ...race, rounds: Math.min(race.rounds, form === "course" ? 7 : 41) }),
    );
  const ours: Timed[] = [];
  for (const browser of BROWSERS) {
    const timed = await inBrowser(browser, "whisker", race);
    ours.push(timed);
    for (const [at, [form, bars]] of forms.entries()) {
      assertEqualResults(timed, peers[at] as Timed, 1e-9);
      compare(`${title} against ${FORMS[form]}, warm`, browser, timed, peers[at] as Timed, bars);
    }
  }
  return { chromium: ours[0] as Timed, firstPeer: peers[0] as Timed };
}

async function referenceRun(): Promise<void> {
  const race = { set: makeSet(0), iterations: 2000, rounds: 41 };
  const { chromium, firstPeer: course } = await warm("Reference run", race, [
    ["course"],
    ["gram", { floor: 2, goal: 4 }],
    ["tuned", { goal: 2 }],
  ]);
  // NumPy keeps its warm time, which is its better one.
  for (const browser of BROWSERS) {
    const name = `Reference run, cold, against ${FORMS.course}`;
    compare(name, browser, await fromCold(browser, race), course, { floor: 25, goal: 50 });
  }
  const tensorflow = await inBrowser("chromium", "tensorflow", { ...race, rounds: 3 });
  assertEqualResults(tensorflow, course, 1e-3);
  compare("Reference run against TensorFlow.js, warm", "chromium", chromium, tensorflow);
}

async function largerSets(): Promise<void> {
  await warm(
    "2,090 photos, 2,000 iterations,",
    { set: makeSet(2090), iterations: 2000, rounds: 3 },
    [["course", { floor: 4, goal: 10 }], ["tuned"], ["recycled-gram", { goal: 2 }]],
  );
  // Here the Gram form is no use to either: its matrix alone would take 3.2 GB.
  const race = { set: makeSet(20_000), iterations: 100, rounds: 3 };
  const { chromium, firstPeer } = await warm("20,000 photos, 100 iterations,", race, [
    ["course", { floor: 2, goal: 3 }],
    ["recycled", { goal: 2 }],
  ]);
  report({
    name: "Memory for 20,000 photos, as a share of NumPy's",
    value: (100 * chromium.bytes) / firstPeer.bytes,
    unit: "%",
    floor: 25,
    lowerIsBetter: true,
    detail: `${Math.round(chromium.bytes / 1e6)} MB (the file and the wasm memory) against a peak of ${Math.round(firstPeer.bytes / 1e6)} MB`,
  });
}

initSync({ module: readFileSync("pkg/whisker_bg.wasm") });
mkdirSync(SETS, { recursive: true });
const mounts = {
  "/pkg/": "pkg",
  "/sets/": SETS,
  "/support/": "bench/support",
  ...TENSORFLOW_MOUNTS,
};
const { url, server } = await serve(mounts, 0);
try {
  await referenceRun();
  await largerSets();
} finally {
  server.close();
}
