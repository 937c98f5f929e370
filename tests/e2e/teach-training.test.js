import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { fileOf, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { hold, release, untilHeld } from "../support/holds.js";
import {
  all,
  assertAccessible,
  BROWSERS,
  click,
  id,
  idle,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { weightsFile } from "../support/photos.js";
import {
  catchDownloads,
  chooseFeatures,
  classCounts,
  firstDownload,
  importFile,
  inClass,
  press,
  reload,
} from "../support/teach.js";
import { answers, sortLooks, stage, taught } from "../support/teach-model.js";

const BMP_HEADER = 54;
const PETS = ["cat", "dog", "fox"];
const labelsOf = (found) =>
  Object.keys(found)
    .sort()
    .map((file) => found[file].label);

for (const browser of BROWSERS) {
  describe(`the report in ${browser}`, () => {
    const site = useSite(browser);

    test("shows a wrong label in the matrix and the doubts, and one click fixes it", async () => {
      const page = await taught(site, [
        ...patternFolders(PETS, 12),
        ["dog/stray.bmp", pattern(0, 99)],
      ]);
      const [accuracy] = await all(page, "accuracy");
      assert.equal(Number(accuracy.value).toFixed(3), ((36 / 37) * 100).toFixed(3));
      assert.match(accuracy.text, /97% right.*8\d–99% \(95% interval\), from 37 photos/);
      assert.deepEqual(
        (await all(page, "class-accuracy")).map(({ name, value }) => [name, Math.round(value)]),
        [
          ["cat", 100],
          ["dog", 92],
          ["fox", 100],
        ],
      );
      await assertAccessible(page);

      await page.click(`${id("confusion-cell")}[data-label="dog"][data-guess="cat"]`);
      await page.waitForSelector(id("cell-photo"));
      assert.deepEqual(
        (await all(page, "cell-photo")).map(({ file }) => file),
        ["stray.bmp"],
      );
      await assertAccessible(page);
      await press(page, 'dialog [aria-label="Close"]');

      assert.deepEqual(
        (await all(page, "doubt")).map(({ file, label, suggestion }) => [file, label, suggestion]),
        [["stray.bmp", "dog", "cat"]],
      );
      await click(page, "fix-label");
      assert.deepEqual(await classCounts(page), [
        ["cat", 13],
        ["dog", 12],
        ["fox", 12],
      ]);
      assert.equal((await all(page, "accuracy"))[0].value, "100");
      assert.deepEqual(await all(page, "doubt"), []);
    });
  });
}

describe("training", () => {
  const site = useSite("chromium");

  test("explains no classes, one class, an empty class and a class of one photo", async () => {
    const page = await site.open("#teach");
    assert.match(await text(page, "advice"), /Add photos to two classes/);
    assert.match(await text(page, "features-note"), /\d+ MB/);
    await assertAccessible(page);
    await chooseFeatures(page, "pixels");
    await click(page, "add-class");
    await upload(page, "class-input", [fileOf("a.bmp", pattern(5, 0))]);
    assert.match(await text(page, "advice"), /Only “Class 1” has photos/);
    assert.deepEqual(await sortLooks(page, [0]), {});

    await click(page, "add-class");
    await importFile(page, "pets.zip", zipOf(patternFolders(["cat", "dog"], 8)));
    assert.match(await text(page, "advice"), /“Class 2” has no photos.*“Class 1” has only one/);
    assert.deepEqual(labelsOf(await answers(page)), ["cat"]);
    assert.match((await all(page, "class-accuracy"))[0].text, /Class 1Too few/);
  });

  test("tells 26 classes apart, and answers the same when reopened", async () => {
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const page = await taught(site, patternFolders(letters, 4));
    const before = await sortLooks(page, [...letters.keys()]);
    for (const [look, letter] of letters.entries())
      assert.equal(before[`new-${look}.bmp`].label, letter);
    await press(page, `${id("each-class")} summary`);
    await page.waitForSelector(id("confusion-cell"));
    await assertAccessible(page);
    await reload(page);
    assert.deepEqual(await sortLooks(page, [...letters.keys()]), before);
  });

  test("gives the same model whatever the order of arrival", async () => {
    const files = patternFolders(PETS, 8);
    const first = await sortLooks(await taught(site, files), [0, 1, 2, 3]);
    const page = await taught(site, files.slice(12).reverse());
    await importFile(page, "rest.zip", zipOf(files.slice(0, 12).reverse()));
    for (const [file, answer] of Object.entries(await sortLooks(page, [0, 1, 2, 3]))) {
      assert.equal(answer.label, first[file].label);
      assert.ok(Math.abs(answer.probability - first[file].probability) < 1e-6);
    }
  });

  test("never answers from an old model, and the newest change wins", async () => {
    const page = await taught(site, patternFolders([...PETS, "owl"], 6));
    await sortLooks(page, [0, 1, 2]);
    await hold(page, "train");
    await press(page, inClass("cat", "delete-class"));
    await untilHeld(page);
    assert.deepEqual(await answers(page), {});
    assert.equal(await stage(page), "training");
    await catchDownloads(page);
    await press(page, id("export-csv"));

    await press(page, inClass("dog", "delete-class"));
    await untilHeld(page, 2);
    await release(page);
    const found = await answers(page);
    assert.equal(found["new-2.bmp"].label, "fox");
    for (const { label } of Object.values(found)) assert.match(label, /fox|owl/);
    // The download that was asked for meanwhile has waited for the newest model.
    assert.match(
      `${(await firstDownload(page)).bytes}`,
      /^[^\n]+\n(new-\d\.bmp,(fox|owl),[^\n]+\n){3}$/,
    );
    assert.deepEqual(
      (await all(page, "class-accuracy")).map(({ name }) => name),
      ["fox", "owl"],
    );
  });

  test("a new name reaches the answers without retraining", async () => {
    const page = await taught(site, patternFolders(PETS, 3));
    await sortLooks(page, [0]);
    const trainings = await page.evaluate("trainings");
    await page.click(inClass("cat", "class-name"), { count: 3 });
    await page.keyboard.type("lynx\n");
    await page.waitForSelector(`${id("answer")}[data-label="lynx"]`);
    assert.equal(await page.evaluate("trainings"), trainings);
  });

  test("recovers from a worker that fails", async () => {
    const page = await taught(site, patternFolders(PETS, 3));
    await hold(page, "train");
    await press(page, inClass("cat", "delete-class"));
    await untilHeld(page);
    await page.evaluate("trainer.dispatchEvent(new Event('error'))");
    await release(page);
    assert.match(await text(page, "training-problem"), /Training failed/);
    await click(page, `${id("training-problem")} button`);
    assert.equal(await stage(page), "ready");
  });

  test("goes on in a hidden tab", async () => {
    const page = await site.open("#teach");
    await chooseFeatures(page, "pixels");
    await (await page.browserContext().newPage()).bringToFront();
    await page.waitForFunction("document.hidden", { polling: 50 });
    await importFile(page, "pets.zip", zipOf(patternFolders(PETS, 5)));
    assert.equal(await stage(page), "ready");
    assert.ok(await page.evaluate("document.hidden"));
  });

  test("judges by a test folder, without its copies of training photos unless told to", async () => {
    const page = await taught(site, [
      ...patternFolders(PETS, 6, { under: "train/" }),
      ...patternFolders(PETS, 5, { under: "test/", firstSeed: 50 }),
      ["test/dog/wrong.bmp", pattern(0, 70)],
      ["test/cat/twin.bmp", pattern(0, 0).map((byte, at) => (at < BMP_HEADER ? byte : byte + 3))],
    ]);
    const shown = async () => {
      const [{ source, photos, value }] = await all(page, "accuracy");
      return [source, Number(photos), Number(value)];
    };
    assert.deepEqual(await shown(), ["held-out", 16, (15 / 16) * 100]);
    assert.equal((await all(page, "twins"))[0].count, "1");
    await click(page, "show-twins");
    const [{ file, original }] = await all(page, "twin");
    assert.deepEqual([file, original], ["twin.bmp", "0-0.bmp"]);
    await assertAccessible(page);
    await click(page, "keep-in-test");
    await reload(page);
    assert.deepEqual(await shown(), ["held-out", 17, (16 / 17) * 100]);
    await click(page, `${id("tested-on")} [value="false"]`);
    assert.deepEqual(await shown(), ["cross-validation", 18, 100]);
  });

  test("opens with a verdict, and remembers a label that the user stands by", async () => {
    const page = await taught(site, [
      ...patternFolders(PETS, 12),
      ["dog/stray.bmp", pattern(0, 99)],
    ]);
    assert.match(await text(page, "report"), /^It is a good model.Next: Try it on new photos/);
    assert.match(await text(page, "learning-curve"), /Would more photos help/);
    assert.equal((await all(page, "doubt")).length, 1);
    await click(page, "keep-label");
    await reload(page);
    assert.equal(await stage(page), "ready");
    assert.deepEqual(await all(page, "doubt"), []);
  });

  test("will not judge by one burst of each class", async () => {
    const burst = (name, look) =>
      Array.from({ length: 15 }, (_, frame) => [`${name}/${frame}.bmp`, pattern(look, 0, frame)]);
    const page = await taught(site, PETS.flatMap(burst));
    assert.match(await text(page, "verdict"), /Too early to say.*more varied photos/);
    assert.doesNotMatch(await text(page, "report"), /100%/);
  });

  test("fetches sharp only once it is chosen", needs(weightsFile("sharp")), async () => {
    const fetched = [];
    const record = (page) => page.on("request", (request) => fetched.push(request.url()));
    const page = await taught(site, patternFolders(["cat", "dog"], 1), record);
    await upload(page, "photo-input", [fileOf("again.bmp", pattern(1, 0, 1))]);
    const hasSharp = () => fetched.some((url) => url.includes("sharp"));
    assert.equal(hasSharp(), false);
    await page.select(id("features"), "sharp");
    assert.deepEqual(
      (await all(page, "answer")).filter(({ features }) => features !== "sharp"),
      [],
    );
    await idle(page);
    assert.equal(hasSharp(), true);
    const { features, label } = (await answers(page))["again.bmp"];
    assert.deepEqual([features, label], ["sharp", "dog"]);
  });
});
