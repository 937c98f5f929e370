// Drives the Teach view for the suites that judge its classifier.

import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { group } from "d3-array";
import type { Browser, Page } from "puppeteer-core";
import { id } from "../../tests/support/test-id.js";
import { testData } from "./peer.ts";
import { IDLE, photosUnder, time } from "./photo-pages.ts";

export interface Labelled {
  path: string;
  label: string;
}

export { id };

export const mean = (values: number[]) =>
  values.reduce((sum, each) => sum + each, 0) / values.length;

export const photosOf = (task: string, split: "train" | "test"): Labelled[] =>
  photosUnder(testData("data/photos", task, split)).map((path) => ({
    path,
    label: basename(dirname(path)),
  }));

/** Of each class, the photos from place `start` to before `end`, by name. */
export const ofEachClass = (photos: Labelled[], start: number, end: number): Labelled[] =>
  [...group(photos, ({ label }) => label).values()].flatMap((each) => each.slice(start, end));

const scratch = mkdtempSync(join(tmpdir(), "whisker-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "photos-"));

/** Copies photos into a folder of class folders. Each is named after its place in the list. */
export function classFolders(photos: Labelled[]): string {
  const root = newFolder();
  for (const [index, { path, label }] of photos.entries()) {
    mkdirSync(join(root, label), { recursive: true });
    copyFileSync(path, join(root, label, `${index}.jpg`));
  }
  return root;
}

/** A new, empty project with storage of its own, for as long as `use` runs. */
export async function withTeach<T>(
  browser: Browser,
  url: string,
  kind: string,
  use: (page: Page) => Promise<T>,
): Promise<T> {
  const context = await browser.createBrowserContext();
  try {
    const page = await context.newPage();
    page.setDefaultTimeout(0);
    await page.goto(`${url}#teach`);
    // The offline copy is made a moment after the page opens, and would share the timed work's cores.
    await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
    await page.waitForSelector(id("features"));
    await page.select(id("features"), kind);
    await page.waitForSelector(IDLE);
    return await use(page);
  } finally {
    await context.close();
  }
}

export const dataOf = (page: Page, name: string) =>
  page.$$eval(id(name), (found) => found.map((each) => ({ ...(each as HTMLElement).dataset })));

/** An expression for a promise that settles when the page has changed and `selector` matches. */
export const changeTo = (selector: string): string => `new Promise((resolve) => {
  const observer = new MutationObserver(() => {
    if (document.querySelector(${JSON.stringify(selector)})) resolve(observer.disconnect());
  });
  observer.observe(document.body, { attributes: true, subtree: true });
})`;

export const VALIDATED = `body:has(${IDLE}) ${id("model")}[data-stage="ready"]`;

/** Gives files to an input. Gives the milliseconds from their arrival until `selector` matches. */
export async function timeUpload(
  page: Page,
  input: string,
  paths: string[],
  selector = VALIDATED,
): Promise<number> {
  await page.evaluate(`void (window.imported = new Promise((resolve) => {
    addEventListener("change", async () => {
      const start = performance.now();
      await ${changeTo(selector)};
      resolve(performance.now() - start);
    }, { capture: true, once: true });
  }))`);
  await (await page.$(`input[data-testid="${input}"]`))?.uploadFile(...paths);
  return (await page.evaluate("imported")) as number;
}

/** Adds a folder of class folders, and times it up to a validated model. */
export const importFolder = (page: Page, folder: string) =>
  timeUpload(page, "folder-input", [folder]);

/** Moves a photo to another class. Gives the milliseconds until the page matches `selector`. */
export async function relabel(page: Page, selector = VALIDATED): Promise<number> {
  if (!(await page.$(id("fix-label")))) await page.locator(id("more-doubts")).click();
  await page.waitForSelector(id("fix-label"));
  const click = `document.querySelector('${id("fix-label")}').click()`;
  return time(page, `Promise.all([${changeTo(selector)}, ${click}])`);
}

export interface Judged {
  right: boolean;
  probability: number;
  unsure: boolean;
}

/** Drops photos to be sorted. Later changes to the model sort them again. */
export async function sortPhotos(page: Page, photos: Labelled[]): Promise<void> {
  const input = await page.$(`input[data-testid="photo-input"]`);
  await input?.uploadFile(...photos.map(({ path }) => path));
  await page.waitForSelector(IDLE);
}

/** Reads the downloaded CSV, whose rows are in the order in which `photos` were dropped. */
export async function judge(page: Page, photos: Labelled[]): Promise<Judged[]> {
  const csv = (await page.evaluate(`new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      resolve((await fetch(this.href)).text());
    };
    document.querySelector('${id("export-csv")}').click();
  })`)) as string;
  const rows = csv.trim().split("\r\n").slice(1);
  if (rows.length !== photos.length) throw new Error(`${rows.length} of ${photos.length} sorted`);
  return rows.map((row, index) => {
    const [label, probability, unsure] = row.split(",").slice(1);
    const right = label === photos[index]?.label;
    return { right, probability: Number(probability), unsure: unsure === "true" };
  });
}

export const percentOf = (answers: Judged[], key: "right" | "unsure"): number =>
  100 * mean(answers.map((answer) => Number(answer[key])));
