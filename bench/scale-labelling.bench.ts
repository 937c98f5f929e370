// From a key to the next question, in a large pile and in a small one.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "puppeteer-core";
import { randomFrom } from "../tests/support/random.js";
import { IDLE, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";
import { dataOf, id, newFolder, withTeach } from "./support/teach-page.ts";

const LARGE = Math.round(10_000 * Number(process.env.WHISKER_BENCH_SCALE ?? 1));
const SMALL = 500;
const KEYS = 30;
const NAMES = ["one", "two", "three", "four"];

/** Notes, for each key, the time until the page holds the next question and has begun to paint it. */
const WATCH = `{
  window.waits = [];
  const file = () => document.querySelector('${id("question")}')?.dataset.file;
  addEventListener("keydown", ({ timeStamp }) => {
    const before = file();
    const observer = new MutationObserver(() => {
      if (file() === before) return;
      observer.disconnect();
      const ready = performance.now() - timeStamp;
      requestAnimationFrame(() => waits.push({ ready, frame: performance.now() - timeStamp }));
    });
    observer.observe(document.body, { attributes: true, childList: true, subtree: true });
  }, true);
}`;

const SIDE = 16;

/** A BMP of noise over its class's colour. */
function drawn(photo: number): Buffer {
  const random = randomFrom(photo);
  const header = Buffer.alloc(54);
  header.write("BM");
  const fields = {
    2: 54 + SIDE * SIDE * 3,
    10: 54,
    14: 40,
    18: SIDE,
    22: SIDE,
    26: 1 + (24 << 16),
  };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  const level = (at: number) => 160 * random() + (at % 3 === photo % NAMES.length ? 90 : 0);
  return Buffer.concat([header, Buffer.alloc(SIDE * SIDE * 3).map((_, at) => level(at))]);
}

async function timeKeys(page: Page, size: number) {
  const folder = newFolder();
  for (let photo = 0; photo < size; photo++)
    writeFileSync(join(folder, `${photo}.bmp`), drawn(photo));
  const paths = Array.from({ length: size }, (_, photo) => join(folder, `${photo}.bmp`));
  await (await page.$(`input[data-testid="pile-input"]`))?.uploadFile(...paths);
  await page.waitForSelector(IDLE);
  await page.locator(id("start-labelling")).click();
  for (const name of NAMES) {
    await page.waitForSelector(IDLE);
    await page.type(id("new-label"), `${name}\n`);
  }
  await page.waitForSelector(IDLE);
  await page.evaluate(WATCH);
  // As a quick person does: a key every 400 ms, whether or not the model has caught up.
  for (let key = 1; key <= KEYS; key++) {
    const [{ file = "" } = {}] = await dataOf(page, "question");
    await page.keyboard.type(`${(Number.parseInt(file, 10) % NAMES.length) + 1}`);
    await page.waitForFunction(`waits.length === ${key}`);
    await new Promise((resolve) => setTimeout(resolve, 400));
  }
  const waits = (await page.evaluate("waits")) as { ready: number; frame: number }[];
  return {
    ready: median(waits.map(({ ready }) => ready)),
    frame: median(waits.map(({ frame }) => frame)),
  };
}

await withSite("chromium", "dist", async (browser, url) => {
  const timed = (size: number) => withTeach(browser, url, "fast", (page) => timeKeys(page, size));
  const [small, large] = [await timed(SMALL), await timed(LARGE)];
  report({
    name: `from a key to the next question, ${LARGE} photos over ${SMALL}`,
    value: large.ready / small.ready,
    unit: "×",
    floor: 2,
    goal: 1,
    lowerIsBetter: true,
    detail: `${large.ready.toFixed(1)} and ${small.ready.toFixed(1)} ms, medians of ${KEYS} keys`,
  });
  report({
    name: `until its frame, ${LARGE} photos`,
    value: large.frame,
    unit: " ms",
    goal: 16.7,
    lowerIsBetter: true,
  });
});
