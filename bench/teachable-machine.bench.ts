// The baseline for `accuracy`: Teachable Machine's own network and recipe on the same six tasks.
import type { Page } from "puppeteer-core";
import { openTeachableMachine } from "./support/peer.ts";
import { giveFiles, withSite } from "./support/photo-pages.ts";
import { CHOSEN_TASKS, drawsOfTen, reportTasks, testPhotos } from "./support/tasks.ts";
import { type Labelled, mean, photosOf } from "./support/teach-page.ts";

async function measure(page: Page, task: string): Promise<[atTen: number, atFifty: number]> {
  const [training, test] = [photosOf(task, "train"), testPhotos(task)];
  const paths = [...training, ...test].map(({ path }) => path);
  const names = [...new Set(training.map(({ label }) => label))];
  await giveFiles(page, paths);
  await page.evaluate("recipe.featuresOfAll(files).then((all) => void (window.vectors = all))");
  const vectorsOf = (photos: Labelled[]) =>
    `${JSON.stringify(photos.map(({ path }) => paths.indexOf(path)))}.map((at) => vectors[at])`;

  async function accuracyAfter(photos: Labelled[]): Promise<number> {
    const labels = JSON.stringify(photos.map(({ label }) => names.indexOf(label)));
    const guesses = (await page.evaluate(
      `recipe.trainHead(${vectorsOf(photos)}, ${labels}).then((head) => recipe.predict(head, ${vectorsOf(test)}))`,
    )) as number[];
    return 100 * mean(guesses.map((guess, at) => Number(names[guess] === test[at]?.label)));
  }
  const atTen = [];
  for (const draw of drawsOfTen(task)) atTen.push(await accuracyAfter(draw));
  return [mean(atTen), await accuracyAfter(training)];
}

await withSite("chromium", "dist", async (browser) => {
  const page = await openTeachableMachine(browser);
  const results = [];
  for (const task of CHOSEN_TASKS) results.push(await measure(page, task));
  reportTasks(
    { name: "Teachable Machine, 10 a class", unit: "%" },
    results.map(([atTen]) => atTen),
  );
  reportTasks(
    { name: "Teachable Machine, 50 a class", unit: "%" },
    results.map(([, atFifty]) => atFifty),
  );
});
