// How quickly Teach gets from a drop of photos to a model, beside Teachable Machine's recipe.
import type { Browser } from "puppeteer-core";
import { openTeachableMachine, PEER_NOTE } from "./support/peer.ts";
import { giveFiles, time, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";
import {
  changeTo,
  classFolders,
  id,
  photosOf,
  relabel,
  sortPhotos,
  timeUpload,
  VALIDATED,
  withTeach,
} from "./support/teach-page.ts";

const RUNS = Number(process.env.WHISKER_BENCH_RUNS ?? 3);
const flowers = [...photosOf("flowers", "train"), ...photosOf("flowers", "test")];
const names = [...new Set(flowers.map(({ label }) => label))];
const labels = JSON.stringify(flowers.map(({ label }) => names.indexOf(label)));
const folder = classFolders(flowers);

// Both sides have their first network loaded, and have seen one photo, before the clock starts.
const ours = (browser: Browser, url: string) =>
  withTeach(browser, url, "auto", async (page) => {
    await sortPhotos(page, photosOf("beans", "train").slice(0, 1));
    const first = await timeUpload(
      page,
      "folder-input",
      [folder],
      `${id("model")}[data-stage="ready"]`,
    );
    const final = first + (await time(page, changeTo(VALIDATED)));
    const retrainings = [];
    for (let round = 0; round < 3; round++) retrainings.push(await relabel(page));
    return { first, final, retraining: median(retrainings) };
  });

async function theirs(browser: Browser) {
  const peer = await openTeachableMachine(browser);
  await giveFiles(
    peer,
    flowers.map(({ path }) => path),
  );
  await peer.evaluate("recipe.features(files[0])");
  const features = await time(peer, "(window.vectors = recipe.featuresOfAll(files))");
  const head = await time(peer, `recipe.trainHead(await vectors, ${labels})`);
  await peer.close();
  return { whole: features + head, head };
}

await withSite("chromium", "dist", async (browser, url) => {
  const runs = [];
  for (let run = 0; run < RUNS; run++)
    runs.push({ ...(await ours(browser, url)), ...(await theirs(browser)) });
  for (const [name, us, them, floor, goal] of [
    [
      `${flowers.length} flowers, from the drop to the first validated model`,
      "first",
      "whole",
      3.5,
      6,
    ],
    ["The same to auto’s final model, with the download of sharp", "final", "whole", 0.6, 2],
    ["From one changed label to a validated model, against its head", "retraining", "head", 10, 50],
  ] as const) {
    const [our, their] = [median(runs.map((run) => run[us])), median(runs.map((run) => run[them]))];
    const detail = `${Math.round(our)} ms on every core against ${Math.round(their)} ms on one thread of ${PEER_NOTE}`;
    report({ name, value: their / our, unit: "×", floor, goal, detail });
  }
});
