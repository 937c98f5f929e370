// Whether the report can be fooled: by copies of the photos, and by wrong labels.
import { execFileSync } from "node:child_process";
import type { Page } from "puppeteer-core";
import { ensurePython } from "../scripts/setup/python.ts";
import { randomFrom } from "../tests/support/random.js";
import { testData } from "./support/peer.ts";
import { withSite } from "./support/photo-pages.ts";
import { CHOSEN_TASKS, reportTasks } from "./support/tasks.ts";
import {
  classFolders,
  dataOf,
  id,
  importFolder,
  type Labelled,
  mean,
  newFolder,
  photosOf,
  withTeach,
} from "./support/teach-page.ts";

const SEEDS = [1, 2, 3, 4, 5];

async function riseFromCopies(page: Page, task: string): Promise<number> {
  const [originals, copies] = [testData("data/photos", task, "train"), newFolder()];
  execFileSync(await ensurePython(), ["bench/support/change_photos.py", originals, copies]);
  const estimateWith = async (folder: string) => {
    await importFolder(page, folder);
    return Number((await dataOf(page, "accuracy"))[0]?.value);
  };
  const before = await estimateWith(originals);
  return (await estimateWith(copies)) - before;
}

/** Flips 5% of the labels. Gives the percentage of those in the first tenth of the doubts. */
async function flipsFound(page: Page, photos: Labelled[], seed: number): Promise<number> {
  const random = randomFrom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const names = [...new Set(photos.map(({ label }) => label))];
  const flipped = new Set<number>();
  while (flipped.size < Math.round(photos.length / 20)) flipped.add(below(photos.length));
  const given = photos.map(({ path, label }, index) => {
    const others = names.filter((name) => name !== label);
    return { path, label: flipped.has(index) ? (others[below(others.length)] as string) : label };
  });
  await importFolder(page, classFolders(given));
  const tenth = Math.round(photos.length / 10);
  while ((await dataOf(page, "doubt")).length < tenth) await page.click(id("more-doubts"));
  const top = (await dataOf(page, "doubt")).slice(0, tenth);
  const found = top.filter(({ file = "" }) => flipped.has(Number.parseInt(file, 10)));
  return (100 * found.length) / flipped.size;
}

await withSite("chromium", "dist", async (browser, url) => {
  const [rises, finds]: [number[], number[]] = [[], []];
  for (const task of CHOSEN_TASKS) {
    rises.push(await withTeach(browser, url, "fast", (page) => riseFromCopies(page, task)));
    const [photos, found] = [photosOf(task, "train"), []] as [Labelled[], number[]];
    for (const seed of SEEDS) {
      found.push(await withTeach(browser, url, "fast", (page) => flipsFound(page, photos, seed)));
    }
    finds.push(mean(found));
  }
  const rise = "Rise of the estimate with five changed copies of each photo";
  reportTasks({ name: rise, unit: " points", floor: 2, lowerIsBetter: true }, rises);
  reportTasks({ name: "Flipped labels in the top 10% of the doubts", unit: "%", floor: 80 }, finds);
});
