// Live answers in the Use view, against Teachable Machine's recipe on the same fake camera.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import type { Browser, Page } from "puppeteer-core";
import { train } from "../pkg/node.js";
import { openTeachableMachine, PEER_NOTE, testData } from "./support/peer.ts";
import {
  IDLE,
  photosUnder,
  reportLongTasks,
  UNLIMITED_FRAMES,
  watchLongTasks,
  withSite,
} from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";

const ROUNDS = 3;
const ROUND_MS = 4000;
const WARM_UP_MS = 2000;
const LIVE = '[data-testid="live-answer"]';

const folder = mkdtempSync(join(tmpdir(), "whisker-live-"));
const flowers = photosUnder(testData("data/photos/flowers/train"));

/** A model of every `step`th flower. */
async function modelFile(features: "fast" | "sharp", step: number): Promise<string> {
  const examples = flowers
    .filter((_, at) => at % step === 0)
    .map((path) => ({ label: basename(dirname(path)), photo: readFileSync(path) }));
  const { model } = await train(examples, { features, weights: "data/weights" });
  const path = join(folder, `${features}.onnx`);
  writeFileSync(path, model.toOnnx());
  model.free();
  return path;
}

async function openUse(browser: Browser, url: string, model: string): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(`${url}#use`);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");
  await page.waitForSelector(IDLE);
  await (await page.$('input[data-testid="model-input"]'))?.uploadFile(model);
  await page.waitForSelector('[data-testid="live"]');
  await watchLongTasks(page);
  return page;
}

/** Runs the camera for one round, and gives the answers and the pictures shown in a second. */
async function liveRound(page: Page): Promise<{ answers: number; pictures: number }> {
  await page.bringToFront();
  await page.locator('[data-testid="live"]').click();
  await page.waitForSelector(LIVE);
  await pause(WARM_UP_MS);
  const rates = await page.evaluate(`(async () => {
    const [live, video] = [document.querySelector('${LIVE}'), document.querySelector("video")];
    // The count on show is exact at the moment that it changes.
    const sample = () => new Promise((resolve) => new MutationObserver((_, observer) => {
      observer.disconnect();
      const { totalVideoFrames, droppedVideoFrames } = video.getVideoPlaybackQuality();
      resolve([Number(live.dataset.frames), totalVideoFrames - droppedVideoFrames, performance.now() / 1000]);
    }).observe(live, { attributeFilter: ["data-frames"] }));
    const before = await sample();
    await new Promise((resolve) => setTimeout(resolve, ${ROUND_MS}));
    const [answers, pictures, seconds] = (await sample()).map((value, at) => value - before[at]);
    return { answers: answers / seconds, pictures: pictures / seconds };
  })()`);
  await page.locator('[data-testid="stop-camera"]').click();
  return rates as { answers: number; pictures: number };
}

const listed = (rates: number[]) => rates.map((rate) => rate.toFixed(0)).join(", ");

await withSite("chromium", "dist", async (browser, url) => {
  const peer = await openTeachableMachine(browser);
  const fast = await openUse(browser, url, await modelFile("fast", 5));
  const usual = await liveRound(fast);
  await fast.evaluate(`void (${UNLIMITED_FRAMES})`);
  const [ours, theirs]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push((await liveRound(fast)).answers);
    await peer.bringToFront();
    theirs.push((await peer.evaluate(`recipe.liveRate(${WARM_UP_MS}, ${ROUND_MS})`)) as number);
  }
  report({
    name: "Live answers a second on fast, against Teachable Machine",
    value: median(ours) / median(theirs),
    unit: "×",
    floor: 2,
    goal: 4,
    detail: `ours ${listed(ours)}; theirs ${listed(theirs)} (${PEER_NOTE})`,
  });
  await reportLongTasks(fast, "live answers on fast");
  await fast.close();

  const sharp = await openUse(browser, url, await modelFile("sharp", 25));
  const slow = await liveRound(sharp);
  report({
    name: "Pictures shown while sharp answers, against those while fast does",
    value: (100 * slow.pictures) / usual.pictures,
    unit: "%",
    floor: 90,
    detail: `${listed([slow.pictures, usual.pictures])} pictures and ${listed([slow.answers, usual.answers])} answers a second`,
  });
  await reportLongTasks(sharp, "live answers on sharp");
}).finally(() => rmSync(folder, { recursive: true }));
