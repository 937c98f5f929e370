// How right Teach is on the six tasks, and whether its report and its "not sure" can be believed.
import type { Page } from "puppeteer-core";
import { IDLE, withSite } from "./support/photo-pages.ts";
import { CHOSEN_TASKS, drawsOfTen, reportTasks, TASKS, testPhotos } from "./support/tasks.ts";
import {
  classFolders,
  dataOf,
  id,
  importFolder,
  type Judged,
  judge,
  type Labelled,
  mean,
  percentOf,
  photosOf,
  sortPhotos,
  withTeach,
} from "./support/teach-page.ts";

const STRANGERS_OF_EACH_TASK = 20;

/** Expected calibration error of the best guesses, in 10 bins. */
function calibrationError(answers: Judged[]): number {
  const gaps = Array<number>(10).fill(0);
  for (const { probability, right } of answers) {
    const bin = Math.min(9, Math.floor(probability * 10));
    gaps[bin] = (gaps[bin] ?? 0) + probability - Number(right);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / answers.length;
}

const evenlySpaced = (photos: Labelled[], count: number) =>
  Array.from(
    { length: count },
    (_, at) => photos[Math.floor((at * photos.length) / count)] as Labelled,
  );

async function deleteClasses(page: Page): Promise<void> {
  while (await page.$(id("delete-class"))) {
    await page.$eval(id("delete-class"), (button) => (button as HTMLElement).click());
  }
  await page.waitForSelector(IDLE);
}

async function measure(page: Page, task: string) {
  const test = testPhotos(task);
  const others = TASKS.filter((other) => other !== task);
  const strangers = others.flatMap((other) =>
    evenlySpaced(testPhotos(other), STRANGERS_OF_EACH_TASK),
  );
  async function answersOn(features: string) {
    await page.select(id("features"), features);
    await page.waitForSelector(IDLE);
    const all = await judge(page, [...test, ...strangers]);
    return { own: all.slice(0, test.length), strangers: all.slice(test.length) };
  }
  const accuracyOn = async (features: string) =>
    percentOf((await answersOn(features)).own, "right");

  await sortPhotos(page, [...test, ...strangers]);
  const draws = [];
  for (const [draw, photos] of drawsOfTen(task).entries()) {
    await importFolder(page, classFolders(photos));
    const fast = await accuracyOn("fast");
    const auto = await accuracyOn("auto");
    const [{ low, high } = {}] = await dataOf(page, "accuracy");
    // Photos of two other tasks slip into the first class and the last.
    const strays = [photos[0], photos.at(-1)].map((home, at) => ({
      path: photosOf(others[(draw + at) % others.length] as string, "train")[draw]?.path as string,
      label: home?.label as string,
    }));
    await importFolder(page, classFolders(strays));
    const withStrays = await answersOn("auto");
    draws.push({
      fast,
      auto,
      holds: Number(Number(low) <= auto && auto <= Number(high)),
      own: percentOf(withStrays.own, "unsure"),
      strangers: percentOf(withStrays.strangers, "unsure"),
    });
    await deleteClasses(page);
  }
  await importFolder(page, classFolders(photosOf(task, "train")));
  const { own } = await answersOn("auto");
  const [fast, sharp] = [await accuracyOn("fast"), await accuracyOn("sharp")];
  return {
    draws,
    fifty: { auto: percentOf(own, "right"), fast, sharp, error: calibrationError(own) },
  };
}

await withSite("chromium", "dist", async (browser, url) => {
  const results: Awaited<ReturnType<typeof measure>>[] = [];
  for (const task of CHOSEN_TASKS) {
    results.push(await withTeach(browser, url, "auto", (page) => measure(page, task)));
  }
  const atTen = (key: "fast" | "auto" | "holds" | "own" | "strangers") =>
    results.map(({ draws }) => mean(draws.map((draw) => draw[key])));
  const atFifty = (key: "fast" | "auto" | "sharp" | "error") =>
    results.map(({ fifty }) => fifty[key]);

  reportTasks({ name: "auto, 10 a class", unit: "%", floor: 87, goal: 90 }, atTen("auto"));
  reportTasks({ name: "auto, 50 a class", unit: "%", floor: 94.5, goal: 96.5 }, atFifty("auto"));
  reportTasks({ name: "fast, 10 a class", unit: "%", floor: 83, goal: 85 }, atTen("fast"));
  reportTasks({ name: "fast, 50 a class", unit: "%", floor: 91.8, goal: 93.5 }, atFifty("fast"));
  reportTasks({ name: "sharp, 50 a class", unit: "%" }, atFifty("sharp"));
  reportTasks(
    {
      name: "auto against the better of fast and sharp, worst task",
      unit: " points",
      floor: -2,
      goal: 0,
    },
    results.map(({ fifty }) => fifty.auto - Math.max(fifty.fast, fifty.sharp)),
    (values) => Math.min(...values),
  );
  reportTasks(
    { name: "“Not sure” of strangers, with two strays", unit: "%", floor: 92, goal: 98 },
    atTen("strangers"),
  );
  reportTasks(
    {
      name: "“Not sure” of its own, with two strays",
      unit: "%",
      floor: 6,
      goal: 3,
      lowerIsBetter: true,
    },
    atTen("own"),
  );
  reportTasks(
    { name: "Draws in 30 whose interval holds the test accuracy", unit: "", floor: 26, goal: 28 },
    atTen("holds"),
    (shares) => Math.round(30 * mean(shares)),
  );
  reportTasks(
    {
      name: "Calibration error at 50 a class, worst task",
      unit: "",
      floor: 0.06,
      goal: 0.03,
      lowerIsBetter: true,
    },
    atFifty("error"),
    (values) => Math.max(...values),
  );
});
