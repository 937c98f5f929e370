// The heat map against ground truth: pets pasted at a known place, to one side of a wide frame.

import type { Page } from "puppeteer-core";
import { testData } from "./support/peer.ts";
import { withSite } from "./support/photo-pages.ts";
import { report } from "./support/report.ts";
import { dataOf, id, mean, timeUpload, withTeach } from "./support/teach-page.ts";

const FRAME = { width: 640, height: 360 };
/** The pet touches the left edge in files with even numbers, and else the right. */
const PET = { width: 140, height: 180 };

/** For each test photo that is answered rightly, whether the map's peak is on the pet. */
async function peaksOnPets(page: Page): Promise<boolean[]> {
  await timeUpload(page, "import-input", [testData("cases/scenes/off-centre.zip")]);
  const hits: boolean[] = [];
  for (const { name, heldOut } of await dataOf(page, "class")) {
    await page.focus(`${id("class")}[data-name="${name}"] [role=listbox]`);
    // The test photos come last.
    await page.keyboard.press("End");
    for (let left = Number(heldOut); left > 0; left--) {
      await page.keyboard.press("Enter");
      await page.waitForSelector(id("heat-map"));
      const [{ file = "" } = {}] = await dataOf(page, "why");
      const [{ x, y } = {}] = await dataOf(page, "heat-map");
      const isAtRight = Number(/(\d+)\.jpg$/.exec(file)?.[1]) % 2 === 1;
      const fromEdge = FRAME.width * (isAtRight ? 1 - Number(x) : Number(x));
      const fromMiddle = FRAME.height * Math.abs(Number(y) - 0.5);
      const said = await page.$eval(`${id("why")} dt`, (first) => first.textContent);
      if (said === name) hits.push(fromEdge <= PET.width && fromMiddle <= PET.height / 2);
      await page.keyboard.press("Escape");
      // The dialog hides at once, but its close event comes with the next frame.
      await page.waitForSelector(`body:not(:has(${id("why")}))`);
      await page.keyboard.press("ArrowLeft");
    }
  }
  return hits;
}

await withSite("chromium", "dist", async (browser, url) => {
  for (const kind of ["fast", "auto"]) {
    const hits = await withTeach(browser, url, kind, peaksOnPets);
    report({
      name: `the peak is on the pet, ${kind}`,
      value: 100 * mean(hits.map(Number)),
      unit: "%",
      floor: 85,
      detail: `of ${hits.length} right answers`,
    });
  }
});
