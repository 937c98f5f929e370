import { readFileSync } from "node:fs";
import { shared } from "../support/data.js";
import { all, click, id, idle } from "../support/page.js";

/** NumPy's runs: the default one, then the course's three rates. */
export const RUNS = JSON.parse(readFileSync("tests/fixtures/reference.json"));
export const [TRAIN, TEST] = ["train", "test"].map((split) =>
  shared(`data/catvnoncat/${split}_catvnoncat.h5`),
);
export const PHOTO = "www/public/icon-192.png";

export const value = async (page, name) => Number((await all(page, name))[0].value);
export const costs = async (page) => (await all(page, "cost")).map((cost) => Number(cost.value));
export const setInUse = async (page) => (await all(page, "data-set"))[0].name;
export const pixelAnswers = async (page) =>
  (await all(page, "answer")).filter(({ features }) => features === "pixels");

export async function trainAtOnce(page) {
  await page.$eval(id("instant"), (box) => box.checked || box.click());
  await click(page, "train");
}

/** Clicks a button, and gives the rows of the CSV file that it downloads. */
export async function csvFrom(page, name) {
  const csv = await page.$eval(id(name), async (button) => {
    const address = new Promise((resolve) => {
      HTMLAnchorElement.prototype.click = function () {
        resolve(this.href);
      };
    });
    button.click();
    return (await fetch(await address)).text();
  });
  return csv
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
}

/** Scrolls a little, which loads the figures, and waits until they all show. */
export async function reachIdeas(page) {
  await page.evaluate("scrollBy(0, 100)");
  await page.waitForSelector(id("stopped"));
  await idle(page);
}
