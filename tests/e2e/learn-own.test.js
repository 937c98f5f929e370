// The lesson on two classes of the user's own.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { classFolders, picture, zipOf } from "../support/archives.js";
import { all, assertAccessible, click, id, idle, text, useSite } from "../support/page.js";
import { dropOnPage, importFile, openTeach, press } from "../support/teach.js";
import { pixelAnswers, setInUse, value } from "./learn-page.js";

const FLOWERS = classFolders(["daisy", "rose", "tulip"], 10);
const titleOf = (page) => page.$eval("h1", (title) => title.textContent);

async function start(page) {
  await page.$eval(id("instant"), (box) => box.checked || box.click());
  await press(page, id("own-start"));
  await idle(page);
}

describe("the lesson on your own photos", () => {
  const site = useSite("chromium", { mounts: { "/": "dist" } });

  test("two classes of a dropped zip give their names to the whole page", async () => {
    const page = await site.open();
    await click(page, "sample");
    const extras = [
      ["rose/copy.bmp", picture(1, 0)],
      ["rose/broken.jpg", "Dear diary"],
    ];
    await dropOnPage(page, "flowers.zip", zipOf([...FLOWERS, ...extras]));
    await page.select(id("own-class-0"), "tulip");
    await page.select(id("own-class-1"), "rose");
    await assertAccessible(page);
    await start(page);
    assert.match(await titleOf(page), /^Rose or tulip\?/);
    assert.match(await text(page, "shapes"), /\(16, 64, 64, 3\).*\(4, 64, 64, 3\)/);
    assert.match(await text(page, "toast"), /1 file could not be read\. 1 exact copy left out/);
    assert.equal(await value(page, "test-accuracy"), 100);
    assert.match((await pixelAnswers(page))[0].label, /^(rose|tulip)$/);

    const set = await setInUse(page);
    await page.reload();
    await idle(page);
    assert.equal(await setInUse(page), set);
    await click(page, "forget-data");
    assert.match(await titleOf(page), /^Cat or not\?/);
  });

  test("a Teach project serves too, open or stored, with its held-out photos as the test", async () => {
    const page = await openTeach(site);
    const names = ["daisy", "rose"];
    const files = [
      ...classFolders(names, 4, { under: "train/" }),
      ...classFolders(names, 3, { under: "test/", firstSeed: 50 }),
    ];
    await importFile(page, "flowers.zip", zipOf(files));
    await page.evaluate("location.hash = '#learn'");
    for (const _ of ["open", "stored"]) {
      await click(page, "own-photos");
      await press(page, id("own-project"));
      await idle(page);
      await start(page);
      assert.match(await titleOf(page), /^Daisy or rose\?/);
      assert.match(await text(page, "shapes"), /\(8, 64, 64, 3\).*\(6, 64, 64, 3\)/);
      await press(page, id("forget-data"));
      await idle(page);
      await page.reload();
      await idle(page);
    }
  });

  test("a zip with one class, or no zip at all, is explained", async () => {
    const page = await site.open();
    for (const [bytes, cause] of [
      [zipOf(FLOWERS.slice(0, 10)), /needs two classes/],
      [Buffer.from("Dear diary"), /not really a \.zip/],
    ]) {
      await dropOnPage(page, "flowers.zip", bytes);
      const [problem] = await all(page, "problem");
      assert.equal(problem.file, "flowers.zip");
      assert.match(problem.text, cause);
    }
    assert.equal(await setInUse(page), "drawn");
  });
});
