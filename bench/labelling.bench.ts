// Labelling a pile through the page, with a script that answers truthfully. Each task's photos are
// studied once: the questions are answered first, and the random picks made on the same pile.

import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shuffler } from "d3-array";
import type { Page } from "puppeteer-core";
import { randomFrom } from "../tests/support/random.js";
import { IDLE, withSite } from "./support/photo-pages.ts";
import { report } from "./support/report.ts";
import { CHOSEN_TASKS, reportTasks } from "./support/tasks.ts";
import { dataOf, id, mean, newFolder, photosOf, withTeach } from "./support/teach-page.ts";

const TARGET = 92;
const RANDOM_RUNS = 3;
/** Random picks are judged at these many answers a class, until they reach the target. */
const RANDOM_MARKS = [1, 2, 3, 4, 5, 7, 10, 14, 20, 28, 40, 56, 80, 112];

/** The true class of each file. The names say nothing of it. */
type Truth = Map<string, string>;
/** Pairs of a number of answers and the share of the pile, in percent, that is then right. */
type Curve = [number, number][];

async function press(page: Page, selector: string): Promise<void> {
  await page.$eval(selector, (button) => (button as HTMLElement).click());
  await page.waitForSelector(IDLE);
}

async function give(page: Page, input: string, paths: string[]): Promise<void> {
  await (await page.$(`input[data-testid="${input}"]`))?.uploadFile(...paths);
  await page.waitForSelector(IDLE);
}

async function score(page: Page, truth: Truth) {
  const csv = (await page.evaluate(`new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      resolve((await fetch(this.href)).text());
    };
    document.querySelector('${id("export-labels")}').click();
  })`)) as string;
  const rows = csv
    .trim()
    .split("\r\n")
    .slice(1)
    .map((row) => row.split(","));
  if (rows.length !== truth.size)
    throw new Error(`${rows.length} of ${truth.size} files are listed`);
  const right = (some: string[][]) =>
    100 * mean(some.map(([file = "", label]) => Number(truth.get(file) === label)));
  return { whole: right(rows), guessed: right(rows.filter((row) => row[4] === "guessed")) };
}

/** Between two marks the curve is taken to be straight. */
function answersToReach(curve: Curve): number {
  const at = curve.findIndex(([, share]) => share >= TARGET);
  const [[fewer, below], [more, above]] = [curve[at - 1] ?? [0, 0], curve[at] as Curve[0]];
  return fewer + ((more - fewer) * (TARGET - below)) / (above - below);
}

const hasReached = (curve: Curve) => curve.some(([, share]) => share >= TARGET);

async function guided(page: Page, truth: Truth, classes: number) {
  const curve: Curve = [];
  let stated = { error: Number.NaN, holds: false };
  await press(page, id("start-labelling"));
  for (let answers = 1; answers <= 20 * classes || !hasReached(curve); answers++) {
    const label = truth.get((await dataOf(page, "question"))[0]?.file ?? "");
    const button = `${id("label-as")}[data-name="${label}"]`;
    if (await page.$(button)) await press(page, button);
    else await page.type(id("new-label"), `${label}\n`).then(() => page.waitForSelector(IDLE));
    if (answers % classes) continue;
    const { whole, guessed } = await score(page, truth);
    curve.push([answers, whole]);
    if (answers !== 20 * classes) continue;
    const [{ value, low, high } = {}] = await dataOf(page, "forecast");
    const holds = Number(low) <= guessed && guessed <= Number(high);
    stated = { error: Math.abs(Number(value) - guessed), holds };
  }
  await press(page, id("stop-labelling"));
  return { curve, stated };
}

/** Deleting a class would delete its photos, so they go back to the pile first. */
async function unlabelAll(page: Page): Promise<void> {
  while (await page.$(id("class"))) {
    await page.$eval(`${id("class")} [role=listbox]`, (grid) =>
      grid.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true })),
    );
    // The page moves as classes go, so a click at a place could miss.
    await page.waitForSelector(id("unlabel"));
    await press(page, id("unlabel"));
    await page.waitForSelector(`${id("class")}[data-count="0"]`, { timeout: 10_000 });
    await press(page, id("delete-class"));
  }
}

/** The picks are labelled by a table, which gives the same model as answering them one by one. */
async function atRandom(page: Page, truth: Truth, classes: number, seed: number): Promise<Curve> {
  await unlabelAll(page);
  const order = shuffler(randomFrom(seed))([...truth]);
  const table = join(newFolder(), "labels.csv");
  const curve: Curve = [];
  for (const mark of [...RANDOM_MARKS, truth.size]) {
    if (mark > 20 && hasReached(curve)) break;
    const picks = order.slice(0, mark * classes);
    writeFileSync(table, ["file,label", ...picks].join("\n"));
    await give(page, "import-input", [table]);
    if (await page.$(id("import-confirm"))) await press(page, id("import-confirm"));
    const left = Number((await dataOf(page, "pile"))[0]?.count);
    if (left > truth.size - picks.length) throw new Error("The table did not label its photos");
    curve.push([picks.length, (await score(page, truth)).whole]);
  }
  return curve;
}

async function runTask(page: Page, task: string) {
  const photos = [...photosOf(task, "train"), ...photosOf(task, "test")];
  const folder = newFolder();
  const truth: Truth = new Map();
  for (const [index, { path, label }] of shuffler(randomFrom(1))(photos).entries()) {
    copyFileSync(path, join(folder, `${index * 7}.jpg`));
    truth.set(`${index * 7}.jpg`, label);
  }
  const classes = new Set(truth.values()).size;
  await give(
    page,
    "pile-input",
    Array.from(truth.keys(), (name) => join(folder, name)),
  );
  const { curve, stated } = await guided(page, truth, classes);
  const randoms: Curve[] = [];
  for (let run = 0; run < RANDOM_RUNS; run++)
    randoms.push(await atRandom(page, truth, classes, run + 2));
  const at = (mark: number) => (each: Curve) =>
    each.find(([answers]) => answers === mark * classes)?.[1] ?? Number.NaN;
  return { curve, stated, randoms, at };
}

const runs: Awaited<ReturnType<typeof runTask>>[] = [];
await withSite("chromium", "dist", async (browser, url) => {
  for (const task of CHOSEN_TASKS)
    runs.push(await withTeach(browser, url, "auto", (page) => runTask(page, task)));
});

for (const [mark, floor, goal] of [
  [5, 82, 88],
  [20, 94, 98],
] as const) {
  const name = `right after ${mark} answers a class`;
  reportTasks(
    { name, unit: "%", floor, goal },
    runs.map(({ curve, at }) => at(mark)(curve)),
  );
  reportTasks(
    { name: `${name}, picked at random`, unit: "%" },
    runs.map(({ randoms, at }) => mean(randoms.map(at(mark)))),
  );
}
const asked = runs.map(({ curve }) => answersToReach(curve));
const picked = runs.map(({ randoms }) => mean(randoms.map(answersToReach)));
reportTasks({ name: `answers to reach ${TARGET}%`, unit: "" }, asked);
reportTasks({ name: `random picks to reach ${TARGET}%`, unit: "" }, picked);
report({
  name: "fewer answers than random picks",
  value: mean(picked) / mean(asked),
  unit: "×",
  floor: 1.3,
  goal: 2.5,
});
reportTasks(
  {
    name: "error of the stated accuracy at 20 answers a class",
    unit: " points",
    floor: 4,
    goal: 2,
    lowerIsBetter: true,
  },
  runs.map(({ stated }) => stated.error),
);
reportTasks(
  { name: "its interval holds the truth", unit: "%" },
  runs.map(({ stated }) => 100 * Number(stated.holds)),
);
