// The lesson's training in a browser, against NumPy and TensorFlow.js, at equal results.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { serve } from "../library/node/serve.ts";
import { Dataset, initSync } from "../pkg/whisker.js";
import { type BrowserName, launchBrowser } from "../scripts/browser.ts";
import { ensurePython } from "../scripts/setup/python.ts";
import { SetupError } from "../scripts/setup/shell.ts";
import type { Timed } from "./support/descent-page.js";
import { TENSORFLOW_MOUNTS } from "./support/peer.ts";
import { median, report } from "./support/report.ts";

const SETS = "target/bench-sets";
const COURSE_SET = "data/catvnoncat.safetensors";
const RACES = [
  { name: "Reference run", photos: 0, iterations: 2000, rounds: 21, floor: 20, goal: 50 },
  {
    name: "2,090 photos, 2,000 iterations",
    photos: 2090,
    iterations: 2000,
    rounds: 3,
    floor: 4,
    goal: 10,
  },
  {
    name: "20,000 photos, 100 iterations",
    photos: 20_000,
    iterations: 100,
    rounds: 3,
    floor: 0.6,
    goal: 2,
  },
];

/** The course set for 0 photos, else a drawn one. */
function makeSet(photos: number): string {
  const name = `${photos}.safetensors`;
  if (photos) writeFileSync(`${SETS}/${name}`, Dataset.drawn(photos).toBytes());
  else if (existsSync(COURSE_SET)) copyFileSync(COURSE_SET, `${SETS}/${name}`);
  else throw new SetupError("This benchmark needs the course set.");
  return name;
}

async function inNumPy(set: string, iterations: number, rounds: number): Promise<Timed> {
  // Left to itself, OpenBLAS picks its fastest kernels and uses every core.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(OPENBLAS|OMP)_/.test(name)),
  );
  const args = ["bench/support/descent.py", `${SETS}/${set}`, `${iterations}`, `${rounds}`];
  return JSON.parse(execFileSync(await ensurePython(), args, { env, encoding: "utf8" }));
}

async function inBrowser(
  name: BrowserName,
  who: string,
  set: string,
  iterations: number,
  rounds: number,
) {
  const browser = await launchBrowser(name);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const call = `page.${who}("sets/${set}", ${iterations}, ${rounds})`;
    return (await page.evaluate(
      `import("/support/descent-page.js").then((page) => ${call})`,
    )) as Timed;
  } finally {
    await browser.close();
  }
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

const describe = (who: string, { times, note }: Timed) =>
  `${who} ${median(times).toFixed(1)} ms (${note})`;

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
  for (const { name, photos, iterations, rounds, floor, goal } of RACES) {
    const set = makeSet(photos);
    const numpy = await inNumPy(set, iterations, photos ? 2 : 7);
    const peers: Record<string, Timed> = { NumPy: numpy };
    if (!photos) {
      peers["TensorFlow.js"] = await inBrowser("chromium", "tensorflow", set, iterations, 3);
      assertEqualResults(peers["TensorFlow.js"], numpy, 1e-3);
    }
    const best = Math.min(...Object.values(peers).map(({ times }) => median(times)));
    console.log(
      `  ${name}: ${Object.entries(peers)
        .map((peer) => describe(...peer))
        .join(", ")}`,
    );
    for (const browser of ["chromium", "firefox"] as const) {
      const ours = await inBrowser(browser, "whisker", set, iterations, rounds);
      assertEqualResults(ours, numpy, 1e-9);
      const detail = `${describe("Whisker", ours)}; its first run, from cold, ${ours.times[0]?.toFixed(1)} ms`;
      const bars = browser === "chromium" && { floor, goal };
      report({
        name: `  in ${browser}`,
        value: best / median(ours.times),
        unit: "×",
        ...bars,
        detail,
      });
      if (photos < 20_000 || !bars) continue;
      report({
        name: "  memory, as a share of NumPy's",
        value: (100 * ours.bytes) / numpy.bytes,
        unit: "%",
        floor: 25,
        lowerIsBetter: true,
        detail: `${Math.round(ours.bytes / 1e6)} MB (the file and the wasm memory) against a peak of ${Math.round(numpy.bytes / 1e6)} MB`,
      });
    }
  }
} finally {
  server.close();
}
