// Each feature through each interface, on a small input and on one ten times as large.
import assert from "node:assert/strict";
import { openAsBlob, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, Page } from "puppeteer-core";
import { NETWORKS } from "../library/networks.ts";
import { loadModel, train } from "../pkg/node.js";
import { newFolder, scaled, timed } from "./support/command.ts";
import { besideTable, variedPhotos, video } from "./support/engine-inputs.ts";
import { testData } from "./support/peer.ts";
import { IDLE, photosUnder, UNLIMITED_FRAMES, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";
import {
  found,
  IS_IDLE,
  PATIENCE_MS,
  type Timing,
  timeClick,
  timeFiles,
  timeFrom,
  withView,
} from "./support/stopwatch.ts";
import { dataOf, id } from "./support/teach-page.ts";

const ENGINES = ["chromium", "firefox", "webkit"] as const;
/** Fewer would leave classes with too few photos for a report. */
const SMALL = Math.max(40, scaled(100));
const MANY = scaled(5200);
const REPEATS = 7;
const LIVE_ANSWERS = 300;

const isChosen = (variable: string, name: string) =>
  process.env[`WHISKER_${variable}`]?.split(",").includes(name) ?? true;

const photos = await variedPhotos(Math.max(20 * SMALL, 10 * SMALL + MANY));
const unseen = photos.slice(10 * SMALL).map(({ path }) => path);
const inputs = [SMALL, 10 * SMALL].map((size) => ({
  size,
  taught: photos.slice(0, size),
  folder: besideTable(photos.slice(0, size)),
  toSort: unseen.slice(0, size),
  model: join(newFolder(), "model.onnx"),
}));
type Input = (typeof inputs)[number];
const filesIn = (folder: string) => readdirSync(folder).map((name) => join(folder, name));

/** By what was done, and then by where: the small input's cell, and the large one's. */
const table = new Map<string, Map<string, string[]>>();

function record(row: string, column: string, { milliseconds, stall }: Timing): void {
  const cells = table.get(row) ?? new Map<string, string[]>();
  const cell = `${milliseconds.toFixed(0)}${stall && stall > 50 ? ` (${stall.toFixed(0)})` : ""}`;
  table.set(row, cells.set(column, [...(cells.get(column) ?? []), cell]));
}

/** The median time and the worst stall. */
async function repeated(step: (round: number) => Promise<Timing>): Promise<Timing> {
  const timings: Timing[] = [];
  for (let round = 0; round < REPEATS; round++) timings.push(await step(round));
  return {
    milliseconds: median(timings.map(({ milliseconds }) => milliseconds)),
    stall: Math.max(...timings.map(({ stall = 0 }) => stall)),
  };
}

const [TABLE, OPEN, SORT] = ["Photos and a table, to a report", "Use: open a model", "Use: sort"];

function timeProgram(row: string, column: string, program: string, ...args: string[]): void {
  const { seconds } = timed(program, args, { timeout: PATIENCE_MS });
  record(row, column, { milliseconds: 1000 * seconds });
}

/** It also makes the models that the others open. */
function timeCommand({ folder, model, toSort }: Input): void {
  const command = [process.execPath, "pkg/bin/command.js"] as const;
  const options = ["--features", "fast", "--data", newFolder()];
  timeProgram(TABLE, "command", ...command, "train", folder, "--out", model, ...options);
  timeProgram(SORT, "command", ...command, "sort", ...toSort, "--model", model);
}

/** The library reads no tables: a program gives it the rows. */
async function timeLibrary({ taught, model, toSort }: Input): Promise<void> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  async function timeCall<T>(row: string, call: () => Promise<T>): Promise<T> {
    const start = performance.now();
    const late = pause(PATIENCE_MS, row, { ref: false }).then(assert.fail);
    const result = await Promise.race([call(), late]);
    record(row, "library", { milliseconds: performance.now() - start });
    return result;
  }
  const examples = await Promise.all(
    taught.map(async ({ path, label }) => ({ photo: await openAsBlob(path), label })),
  );
  (await timeCall(TABLE, () => train(examples, { features: "fast", signal }))).model.free();
  const opened = await timeCall(OPEN, async () => loadModel(await openAsBlob(model)));
  await timeCall(SORT, () =>
    Promise.all(toSort.map(async (path) => opened.classifyPhoto(await openAsBlob(path)))),
  );
  opened.free();
}

function timeCrate({ folder }: Input): void {
  const build = ["build", "--locked", "--profile", "vision", "--example", "folder_to_model"];
  timed("cargo", build, { timeout: 10 * PATIENCE_MS });
  const example = join(process.env.CARGO_TARGET_DIR ?? "target", "vision/examples/folder_to_model");
  const weights = join("data/weights", NETWORKS.fast.served.file);
  timeProgram(TABLE, "crate", example, folder, join(newFolder(), "model.onnx"), weights);
}

const IS_VALIDATED = `${IS_IDLE} && ${found("model", '[data-stage="ready"]')}`;

async function chooseFast(page: Page): Promise<void> {
  await page.waitForSelector(id("features"));
  await page.select(id("features"), "fast");
  await page.waitForSelector(IDLE);
}

async function assertPile(page: Page, size: number): Promise<void> {
  // A few of the photos are the same as others.
  const [{ count } = {}] = await dataOf(page, "pile");
  const problem = await page.evaluate(`${found("problem")}?.textContent ?? ""`);
  assert.ok(Number(count) > 0.95 * size, `The pile has ${count} of ${size} photos. ${problem}`);
}

async function teach(page: Page, folder: string): Promise<Timing> {
  await chooseFast(page);
  return timeFiles(page, "import-input", filesIn(folder), IS_VALIDATED);
}

type Note = (row: string, timing: Timing) => void;

async function tables(page: Page, { folder, toSort, size }: Input, note: Note): Promise<void> {
  note(TABLE, await teach(page, folder));
  await page.$eval(id("class"), (card) => card.scrollIntoView());
  await page.waitForSelector(id("enlarge"));
  const enlarge = (place: number) => `document.querySelectorAll('${id("enlarge")}')[${place}]`;
  const openAndClose = async (round: number) => {
    const timing = await timeClick(page, enlarge(round), found("heat-map"));
    await page.keyboard.press("Escape");
    await page.waitForFunction(`!${found("why")}`);
    return timing;
  };
  note("A heat map", await repeated(openAndClose));
  await timeClick(page, enlarge(0), found("heat-map"));
  const other = found("teach-as", '[aria-pressed="false"]');
  const isRetrained = `${IS_VALIDATED} && !${found("why")}`;
  note("A changed label, to a report", await timeClick(page, other, isRetrained));
  note("Teach: sort", await timeFiles(page, "photo-input", toSort));
  await assertPile(page, size);
}

async function videos(page: Page, { size }: Input, note: Note): Promise<void> {
  // Teach takes four frames a second, and 60 at most.
  const frames = Math.min(60, Math.round(size * 0.06));
  const path = await video(frames / 4);
  await chooseFast(page);
  note("A video, to its frames in groups", await timeFiles(page, "pile-input", [path]));
  await assertPile(page, frames);
}

async function labelling(page: Page, { toSort, size }: Input, note: Note): Promise<void> {
  await chooseFast(page);
  const isAsking = `(${found("start-labelling")}?.click(), ${found("question")})`;
  note("A pile, to its first question", await timeFiles(page, "pile-input", toSort, isAsking));
  for (const name of ["one", "two"]) {
    await page.waitForSelector(IDLE);
    await page.type(id("new-label"), name);
    await page.keyboard.press("Enter");
  }
  await page.waitForSelector(IDLE);
  await assertPile(page, size - 2);
  const answer = async (round: number) => {
    await pause(300);
    const [{ file } = {}] = await dataOf(page, "question");
    const press = () => page.keyboard.type(String(1 + (round % 2)));
    return timeFrom(page, "keydown", press, found("question", `:not([data-file="${file}"])`));
  };
  note("A key, to the next question", await repeated(answer));
}

async function use(page: Page, { model, toSort, size }: Input, note: Note, engine: string) {
  await page.waitForSelector(id("model-input"));
  note(OPEN, await timeFiles(page, "model-input", [model], found("live")));
  await page.waitForSelector(IDLE);
  note(SORT, await timeFiles(page, "photo-input", toSort));
  assert.equal((await dataOf(page, "answer")).length, size);
  // WebKit's driver offers no fake camera.
  if (engine === "webkit") return;
  await page.evaluate(`void (${UNLIMITED_FRAMES})`);
  await page.locator(id("live")).click();
  await page.waitForSelector(id("live-answer"));
  const answered = `Number(${found("live-answer")}.dataset.frames)`;
  // The count on show changes a few times a second, so it may pass its goal.
  const isOver = `(window.gained = ${answered} - (window.first ??= ${answered})) >= ${LIVE_ANSWERS}`;
  await page.evaluate(isOver);
  const { milliseconds, stall } = await timeClick(page, "document.body", isOver);
  const gained = (await page.evaluate("gained")) as number;
  note(`Use: ${LIVE_ANSWERS} live answers`, {
    milliseconds: (milliseconds * LIVE_ANSWERS) / gained,
    stall,
  });
}

const FEATURES = { tables, videos, labelling, use };

/** Only Chromium tells of long tasks. */
async function longTasks(browser: Browser, url: string): Promise<void> {
  const reportStall = (during: string, { milliseconds, stall = 0 }: Timing) =>
    report({
      name: `The longest main-thread task ${during}`,
      value: stall,
      unit: " ms",
      floor: 50,
      lowerIsBetter: true,
      detail: `in ${milliseconds.toFixed(0)} ms; tasks under 50 ms are not reported`,
    });
  await withView(browser, `${url}#teach`, async (page) => {
    await teach(page, (inputs[0] as Input).folder);
    const timing = await timeFiles(page, "photo-input", unseen.slice(0, MANY));
    await assertPile(page, MANY);
    reportStall(`while Teach sorts ${MANY} files`, timing);
  });
  await withView(browser, `${url}#learn`, async (page) => {
    const batch = photosUnder(testData("data/photos/cat_or_not"));
    const timing = await timeFiles(page, "photo-input", batch);
    assert.equal((await dataOf(page, "answer")).length, 2 * batch.length);
    reportStall(`in Learn's first ${batch.length} photos`, timing);
  });
}

function printTable(): void {
  const used = new Set([...table.values()].flatMap((cells) => [...cells.keys()]));
  const columns = [...ENGINES, "command", "library", "crate"].filter((name) => used.has(name));
  const lines = [
    [`ms for ${SMALL} / ${10 * SMALL} photos (a stall over 50 ms)`, ...columns],
    ...Array.from(table, ([row, cells]) => [
      row,
      ...columns.map((column) => cells.get(column)?.join(" / ") ?? ""),
    ]),
  ];
  const width = (at: number) => Math.max(...lines.map((line) => line[at]?.length ?? 0));
  for (const line of lines)
    console.log(`| ${line.map((cell, at) => cell.padEnd(width(at))).join(" | ")} |`);
}

try {
  for (const input of inputs) timeCommand(input);
  if (isChosen("ENGINES", "library")) for (const input of inputs) await timeLibrary(input);
  if (isChosen("ENGINES", "crate")) for (const input of inputs) timeCrate(input);
  for (const engine of ENGINES.filter((name) => isChosen("ENGINES", name)))
    await withSite(engine, "dist", async (browser, url) => {
      const note: Note = (row, timing) => record(row, engine, timing);
      for (const [name, feature] of Object.entries(FEATURES))
        for (const input of isChosen("BENCH_FEATURES", name) ? inputs : [])
          await withView(browser, `${url}#${name === "use" ? "use" : "teach"}`, (page) =>
            feature(page, input, note, engine),
          );
      if (engine === "chromium" && isChosen("BENCH_FEATURES", "long-tasks"))
        await longTasks(browser, url);
    });
} finally {
  printTable();
}
