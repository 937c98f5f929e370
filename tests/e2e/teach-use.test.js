import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { fileOf, folderOf, zipOf } from "../support/archives.js";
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
import {
  chooseFeatures,
  classCounts,
  dropOnPage,
  importFile,
  inClass,
  press,
  unplugCamera,
} from "../support/teach.js";
import { answers, csvRows, sortLooks, taught, zipContents } from "../support/teach-model.js";

const PETS = ["cat", "dog"];
const STRANGER = 40;

/** A photo that the model has been taught nearly as it is, so it is never "not sure". */
const familiar = (look, seed = 0) => pattern(look, seed, 1);

for (const browser of BROWSERS) {
  describe(`using the model in ${browser}`, () => {
    const site = useSite(browser);

    test("sorts photos, least sure first, into a CSV and a zip of the originals", async () => {
      const page = await taught(site, patternFolders(PETS, 10));
      const files = {
        "a.bmp": familiar(0),
        "b.bmp": familiar(0, 1),
        "c.bmp": familiar(0, 2),
        "d.bmp": familiar(1),
      };
      const paths = Object.entries({ ...files, "notes.jpg": "text" }).map((file) =>
        fileOf(...file),
      );
      await upload(page, "photo-input", paths);
      assert.deepEqual(
        (await all(page, "group")).map(({ name }) => name),
        ["cat", "dog"],
      );
      assert.deepEqual(
        (await all(page, "problem")).map(({ file }) => file),
        ["notes.jpg"],
      );
      const cats = (await all(page, "answer"))
        .slice(0, 3)
        .map(({ probability }) => Number(probability));
      assert.deepEqual(
        cats,
        cats.toSorted((a, b) => a - b),
      );
      await assertAccessible(page);

      const shown = await answers(page);
      const [header, ...rows] = await csvRows(page);
      assert.deepEqual(header, ["file", "label", "probability", "unsure", "corrected"]);
      assert.deepEqual(
        rows.map(([file]) => file),
        Object.keys(files),
      );
      for (const [file, label, probability, unsure] of rows) {
        assert.deepEqual([label, unsure], [shown[file].label, "false"]);
        assert.ok(Math.abs(probability - shown[file].probability) < 1e-6);
      }
      const folders = ["cat", "cat", "cat", "dog"];
      const expected = Object.entries(files).map(([name, bytes], at) => [
        `${folders[at]}/${name}`,
        bytes.toString("hex"),
      ]);
      const taughtFiles = patternFolders(PETS, 10).map(([path, bytes]) => [
        path,
        bytes.toString("hex"),
      ]);
      assert.deepEqual(await zipContents(page), Object.fromEntries([...taughtFiles, ...expected]));
    });

    test("answers the camera live, but not while the model is out of date", async () => {
      const page = await taught(site, patternFolders([...PETS, "fox"], 6));
      await press(page, id("live"));
      await page.waitForSelector(id("live-answer"));
      await assertAccessible(page);
      await hold(page, "train");
      await press(page, inClass("fox", "delete-class"));
      await untilHeld(page);
      assert.deepEqual(await all(page, "live-answer"), []);
      await release(page);
      await page.waitForSelector(id("live-answer"));
      assert.doesNotMatch(await text(page, "live-answer"), /fox/);
    });
  });
}

describe("sorting", () => {
  const site = useSite("chromium");

  test("the live answer goes with an unplugged camera, and comes back with it", async () => {
    const page = await taught(site, patternFolders(PETS, 2));
    await click(page, "live");
    await page.waitForSelector(id("live-answer"));
    await unplugCamera(page);
    assert.deepEqual(await all(page, "live-answer"), []);
    await click(page, `${id("camera-problem")} button`);
    await page.waitForSelector(id("live-answer"));
  });

  test("a correction trains the model, and undo takes it back", async () => {
    const page = await taught(site, patternFolders(PETS, 10));
    const before = await sortLooks(page, [STRANGER]);
    await upload(page, "photo-input", [fileOf("similar.bmp", pattern(STRANGER, 900, 1))]);
    const file = `new-${STRANGER}.bmp`;
    const other = PETS.find((name) => name !== before[file].label);
    await press(page, `${id("photo")}[data-file="${file}"] ${id("enlarge")}`);
    await page.waitForSelector("dialog[open]");
    await assertAccessible(page);
    await click(page, `${id("teach-as")}[data-name="${other}"]`);
    assert.equal(Object.fromEntries(await classCounts(page))[other], 11);
    assert.equal((await answers(page))["similar.bmp"].label, other);
    const [, [, label, , unsure, corrected]] = await csvRows(page);
    assert.deepEqual([label, unsure, corrected], [other, "false", "true"]);
    await click(page, "undo");
    assert.deepEqual((await answers(page))[file], before[file]);
  });

  test("names stay text in the page and a spreadsheet, and inside their folder in a zip", async () => {
    const names = ["2", "0", "Ratón", "고양이", "a/b", "=1+1", "<b>x</b>", "..", "a:b"];
    const page = await taught(
      site,
      patternFolders(
        names.map((_, look) => `c${look}`),
        2,
      ),
    );
    for (const [look, name] of names.entries()) {
      await page.click(inClass(`c${look}`, "class-name"), { count: 3 });
      await page.keyboard.type(`${name}\n`);
    }
    await idle(page);
    await upload(
      page,
      "photo-input",
      names.map((_, look) => fileOf("=x.bmp", familiar(look))),
    );
    assert.deepEqual(
      (await all(page, "answer")).map(({ label }) => label),
      names,
    );
    assert.equal(await page.$(".teach b"), null);
    assert.deepEqual(
      (await csvRows(page)).slice(1).map(([file, label]) => [file, label]),
      names.map((name) => ["'=x.bmp", name === "=1+1" ? "'=1+1" : name]),
    );
    const paths = Object.keys(await zipContents(page));
    assert.equal(new Set(paths.map((path) => path.split("/")[0])).size, names.length);
    for (const path of paths) assert.match(path, /^[^./][^/]*\/[^/]+\.bmp$/);
    assert.ok(paths.includes("고양이/=x.bmp"));
  });

  test("a folder keeps its paths and its repeated names", async () => {
    const page = await taught(site, patternFolders(PETS, 5));
    const files = Array.from({ length: 20 }, (_, at) => [
      `trip/day ${at}/IMG.BMP`,
      pattern(0, 0, at + 1),
    ]);
    const root = folderOf([...files, ["trip/.DS_Store", "litter"]]);
    await (await page.$(".dropzone:has([data-testid=photo-input]) [webkitdirectory]")).uploadFile(
      join(root, "trip"),
    );
    await page.waitForSelector(id("answer"));
    await idle(page);
    assert.deepEqual(Object.keys(await answers(page)).sort(), files.map(([path]) => path).sort());
    assert.deepEqual(await all(page, "problem"), []);
    assert.equal(Object.keys(await zipContents(page)).length, files.length + 10);
  });

  test("a drop beside the classes is sorted by a trained project, unless it is a zip", async () => {
    const page = await site.open("#teach");
    await chooseFeatures(page, "pixels");
    await dropOnPage(page, "pets.zip", zipOf(patternFolders(PETS, 2)));
    await dropOnPage(page, "new.bmp", familiar(1));
    await dropOnPage(page, "more.ZIP", zipOf([["dog/more.bmp", pattern(1, 5)]]));
    assert.deepEqual(await classCounts(page), [
      ["cat", 2],
      ["dog", 3],
    ]);
    assert.equal((await answers(page))["new.bmp"].label, "dog");
  });

  test("a file that has gone is named, and no broken zip is given", async () => {
    const page = await taught(site, patternFolders(PETS, 3));
    const path = fileOf("gone.bmp", familiar(0));
    await upload(page, "photo-input", [path]);
    rmSync(path);
    await click(page, "export-zip");
    assert.match(await text(page, "download-problem"), /gone\.bmp/);
  });

  test("a large project answers from a draft while it validates", async () => {
    const page = await taught(site, patternFolders(PETS, 2));
    await sortLooks(page, [2]);
    await hold(page, "train");
    const many = zipOf(patternFolders([...PETS, "fox", "owl"], 301));
    const imported = importFile(page, "many.zip", many);
    await untilHeld(page);
    await page.waitForSelector(`${id("answer")}[data-label="fox"]`);
    await page.waitForSelector(`${id("model")}[data-stage="validating"]`);
    assert.ok(await page.$eval(id("export-onnx"), (button) => button.disabled));
    await release(page);
    await imported;
    assert.equal((await all(page, "accuracy"))[0].photos, "1204");
  });
});
