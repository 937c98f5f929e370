// Memory and responsiveness over 5,000 answered photos, in many drops and then in one.
import { execFileSync } from "node:child_process";
import type { Browser, Page } from "puppeteer-core";
import { testData } from "./support/peer.ts";
import {
  drop,
  giveFiles,
  openLearn,
  photosUnder,
  reportLongTasks,
  time,
  watchLongTasks,
  withSite,
} from "./support/photo-pages.ts";
import { report } from "./support/report.ts";

const PER_DROP = 100;
const TOTAL = 5000;
/** By then the list of answers is full and every worker is warm. */
const WARM = 1000;

/** Resident megabytes of all the browser's processes, which share its process group. */
async function megabytes(browser: Browser, page: Page): Promise<number> {
  await (await page.createCDPSession()).send("HeapProfiler.collectGarbage");
  for (const worker of page.workers()) await worker.client.send("HeapProfiler.collectGarbage");
  const rows = execFileSync("ps", ["-A", "-o", "pgid=,rss="], { encoding: "utf8" }).split("\n");
  return rows
    .map((row) => row.trim().split(/\s+/).map(Number))
    .filter(([group]) => group === browser.process()?.pid)
    .reduce((sum, [, kilobytes = 0]) => sum + kilobytes / 1024, 0);
}

function reportGrowth(name: string, samples: number[]): void {
  report({
    name,
    value: (samples.at(-1) ?? Number.NaN) - (samples[0] ?? Number.NaN),
    unit: " MB",
    detail: `resident: ${samples.map((sample) => sample.toFixed(0)).join(", ")} MB`,
  });
}

await withSite("chromium", "dist", async (browser, url) => {
  const page = await openLearn(browser, url);
  await giveFiles(page, photosUnder(testData("data/photos/cat_or_not")).slice(0, PER_DROP));
  await watchLongTasks(page);

  const samples: number[] = [];
  for (let done = PER_DROP; done <= TOTAL; done += PER_DROP) {
    await time(page, drop("files"));
    if (done % WARM === 0) samples.push(await megabytes(browser, page));
  }
  reportGrowth(`Growth from photo ${WARM} to photo ${TOTAL}, in drops of ${PER_DROP}`, samples);
  await reportLongTasks(page, "those drops");

  const milliseconds = await time(page, drop(`Array(${TOTAL / PER_DROP}).fill(files).flat()`));
  reportGrowth(`Growth over one more drop of ${TOTAL}`, [
    ...samples.slice(-1),
    await megabytes(browser, page),
  ]);
  report({
    name: "Its pace, with both models",
    value: (1000 * TOTAL) / milliseconds,
    unit: " photos/s",
  });
  await reportLongTasks(page, "that drop");
});
