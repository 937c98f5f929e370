// The cat models' accuracy, and the photo pipeline against Teachable Machine's recipe.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { gzipSync } from "node:zlib";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { serve } from "../library/node/serve.ts";
import type { BrowserName } from "../scripts/browser.ts";
import { buildHarness } from "../scripts/harness.ts";
import { trainCatModel } from "../scripts/train-cat-model.ts";
import { openTeachableMachine, PEER_NOTE, testData } from "./support/peer.ts";
import {
  drop,
  giveFiles,
  IDLE,
  openLearn,
  photosUnder,
  reportLongTasks,
  time,
  watchLongTasks,
  withSite,
} from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";

const CAT_OR_NOT = photosUnder(testData("data/photos/cat_or_not"));
const CAMERA_PHOTO = testData("data/formats/jpeg/camera_iphone.jpg");

/** Takes turns, so that a busy moment hurts both alike. The first round only warms up. */
async function race(rounds: number, ours: () => Promise<number>, theirs: () => Promise<number>) {
  const [ourTimes, theirTimes] = [[] as number[], [] as number[]];
  for (let round = 0; round <= rounds; round++) {
    ourTimes.push(await ours());
    theirTimes.push(await theirs());
  }
  return [median(ourTimes.slice(1)), median(theirTimes.slice(1))] as const;
}

async function firstScreen(browser: Browser): Promise<void> {
  const { url, server } = await serve({ "/data/": "data", "/": "dist" }, 0);
  const paths = new Set<string>();
  server.prependListener("request", ({ url = "" }) => paths.add(url === "/" ? "/index.html" : url));
  const page = await browser.newPage();
  await page.goto(url);
  await page.waitForSelector(`body:has(${IDLE}) [data-testid="train"]:enabled`);
  const files = [...paths]
    .map((path) => `dist${path}`)
    .filter((file) => !file.startsWith("dist/data/") && existsSync(file));
  await page.close();
  server.closeAllConnections();
  server.close();
  const sizes = files.map((file) => gzipSync(readFileSync(file)).length / 1000);
  report({
    name: "Download before the lesson can start, gzipped",
    value: sizes.reduce((sum, size) => sum + size, 0),
    unit: " kB",
    floor: 150,
    goal: 100,
    lowerIsBetter: true,
    detail: files.map((file, at) => `${basename(file)} ${sizes[at]?.toFixed(1)}`).join(", "),
  });
}

async function realPhotos(page: Page): Promise<void> {
  const input = (await page.$('[data-testid="photo-input"]')) as ElementHandle<HTMLInputElement>;
  await watchLongTasks(page);
  await input.uploadFile(...CAT_OR_NOT);
  await page.waitForSelector(IDLE);
  await reportLongTasks(page, `a first batch of ${CAT_OR_NOT.length}`);

  const truth = new Map(CAT_OR_NOT.map((path) => [basename(path), basename(dirname(path))]));
  const answers = await page.$$eval('[data-testid="answer"]', (found) =>
    found.map((answer) => ({ ...(answer as HTMLElement).dataset })),
  );
  for (const [kind, bars] of [
    ["pixels", {}],
    ["fast", { floor: 96, goal: 99 }],
  ] as const) {
    const right = answers.filter(
      ({ features, file = "", label }) => features === kind && label === truth.get(file),
    );
    const value = (100 * right.length) / CAT_OR_NOT.length;
    const detail = `${right.length} of ${CAT_OR_NOT.length}`;
    report({ name: `cat_or_not through the page, ${kind}`, value, unit: "%", ...bars, detail });
  }
}

async function cameraPhoto(name: BrowserName, page: Page, peer: Page): Promise<void> {
  await giveFiles(page, [CAMERA_PHOTO]);
  await giveFiles(peer, [CAMERA_PHOTO]);
  const [ours, theirs] = await race(
    9,
    () => time(page, drop("files")),
    () => time(peer, "recipe.features(files[0])"),
  );
  report({
    name: `8-megapixel JPEG from drop to both answers, ${name}`,
    value: theirs / ours,
    unit: "×",
    floor: name === "chromium" ? 1.5 : 1,
    goal: 2.5,
    detail: `${ours.toFixed(0)} ms against ${theirs.toFixed(0)} ms for the recipe's features alone (${PEER_NOTE})`,
  });
}

async function throughput(name: BrowserName, page: Page, peer: Page): Promise<void> {
  await giveFiles(page, CAT_OR_NOT);
  await giveFiles(peer, CAT_OR_NOT);
  const batch = `harness.readPhotos(files, {
    features: ["fast"], source: (file) => file, onPhoto() {}, onProblem(_, error) { throw error; },
  })`;
  const [ours, theirs] = await race(
    3,
    () => time(page, batch),
    () => time(peer, "recipe.featuresOfAll(files)"),
  );
  const rate = (milliseconds: number) => ((1000 * CAT_OR_NOT.length) / milliseconds).toFixed(0);
  report({
    name: `Photos a second through the pool, ${name}`,
    value: theirs / ours,
    unit: "×",
    floor: 1.5,
    goal: 3,
    detail: `${rate(ours)} against ${rate(theirs)} for the recipe (${PEER_NOTE})`,
  });
}

const { testAccuracy } = await trainCatModel("fast");
report({ name: "Course test set, fast", value: testAccuracy, unit: "%", floor: 96, goal: 100 });

const harness = await serve(
  { "/data/": "data", "/": await buildHarness("bench-photos", ["library/photos/read.ts"]) },
  0,
);
for (const name of ["chromium", "firefox"] as const)
  await withSite(name, "dist", async (browser, url) => {
    if (name === "chromium") await firstScreen(browser);
    const page = await openLearn(browser, url);
    if (name === "chromium") await realPhotos(page);
    const peer = await openTeachableMachine(browser);
    await cameraPhoto(name, page, peer);
    await page.goto(harness.url);
    await throughput(name, page, peer);
  });
harness.server.close();
