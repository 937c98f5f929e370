import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";
import { bmpOf, fileOf, folderOf, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { hold, release, trickleUntil, untilHeld } from "../support/holds.js";
import {
  all,
  assertAccessible,
  click,
  fill,
  id,
  idle,
  inEngines,
  upload,
  useSite,
} from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { weightsFile } from "../support/photos.js";
import {
  chooseFeatures,
  classCounts,
  downloaded,
  importFile,
  inClass,
  openTeach,
  press,
  reload,
} from "../support/teach.js";
import { csvRows, stage, taught, zipContents } from "../support/teach-model.js";

const PETS = ["cat", "dog", "fox"];

/** `[name, bytes]`. A name starts with the look, which is the place of its true class in `PETS`. */
const loose = (each) =>
  patternFolders(PETS, each).map(([path, bytes]) => [path.split("/")[1], bytes]);
const truthOf = (file) => PETS[/(\d)-\d+\.bmp$/.exec(file)[1]];

async function withPile(site, each) {
  const page = await openTeach(site);
  await importFile(page, "photos.zip", zipOf(loose(each)));
  return page;
}

const asked = async (page) => (await all(page, "question"))[0]?.file;
const pileSize = async (page) => Number((await all(page, "pile"))[0].count);
const labels = async (page) => (await csvRows(page, "export-labels")).slice(1);

async function typeName(page, testId, name) {
  await fill(page, testId, name);
  await page.$eval(id(testId), (input) => input.form.requestSubmit());
}

/** Answers the question on show, and waits only for the next. */
async function answerOne(page, name) {
  const file = await asked(page);
  const button = `${id("label-as")}[data-name="${name ?? truthOf(file)}"]`;
  if (await page.$(button)) await press(page, button);
  else await typeName(page, "new-label", name ?? truthOf(file));
  await page.waitForSelector(`${id("pile")}:not(:has([data-file="${file}"]))`);
  return file;
}

async function answerMany(page, count) {
  const files = [];
  while (files.length < count) {
    files.push(await answerOne(page));
    await idle(page);
  }
  return files;
}

inEngines("labelling a pile", (site) => {
  test("a few answers label it all, and each label keeps its source through a reload", async () => {
    const page = await withPile(site, 12);
    assert.equal(await pileSize(page), 36);
    await press(page, id("start-labelling"));
    await idle(page);
    const answered = await answerMany(page, 6);
    assert.deepEqual(answered.slice(0, 3).map(truthOf).sort(), PETS);
    const expected = (rest) =>
      loose(12)
        .map(([file]) => [file, truthOf(file), answered.includes(file) ? "given" : rest])
        .sort();
    const listed = async () => (await labels(page)).map((row) => [row[0], row[1], row[4]]).sort();
    assert.deepEqual(await listed(), expected("guessed"));

    await press(page, id("stop-labelling"));
    await idle(page);
    while (await pileSize(page)) {
      await press(page, id("accept-class"));
      await idle(page);
    }
    await reload(page);
    assert.deepEqual(await listed(), expected("accepted"));
    // Neither hard photos nor accepted guesses are a fair test.
    assert.deepEqual(await all(page, "accuracy"), []);
  });
});

describe("the questions", () => {
  const site = useSite("chromium");

  test("have keys that stay, can be skipped and undone, and never wait for training", async () => {
    const page = await withPile(site, 10);
    await assertAccessible(page);
    await click(page, "start-labelling");
    const first = await asked(page);
    await page.keyboard.type(`${truthOf(first)}\n`);
    await idle(page);
    await answerMany(page, 2);
    await assertAccessible(page);
    const names = (await classCounts(page)).map(([name]) => name);

    await hold(page, "train");
    const files = [];
    for (let turn = 0; turn < 9; turn++) {
      files.push(await asked(page));
      await page.keyboard.press(`${names.indexOf(truthOf(files.at(-1))) + 1}`);
      await page.waitForSelector(`${id("question")}:not([data-file="${files.at(-1)}"])`);
    }
    await untilHeld(page);
    assert.equal(await stage(page), "training");
    await release(page);
    const given = (await labels(page)).filter((row) => row[4] === "given");
    assert.deepEqual(
      given.map((row) => row[1]),
      given.map(([file]) => truthOf(file)),
    );
    assert.equal(given.length, 12);
    assert.deepEqual(await all(page, "change"), []);

    const skipped = await asked(page);
    await page.keyboard.press("ArrowRight");
    await idle(page);
    assert.notEqual(await asked(page), skipped);
    assert.equal((await all(page, "label-as"))[0].name, truthOf(await asked(page)));
    await page.keyboard.press("ArrowLeft");
    await idle(page);
    assert.equal(await asked(page), skipped);
    await click(page, "undo");
    assert.deepEqual([await asked(page), await pileSize(page)], [files.at(-1), 19]);
  });

  test("some are spot checks, which are saved, and only those move the estimate", async () => {
    const page = await withPile(site, 20);
    await click(page, "start-labelling");
    const forecast = async () => (await all(page, "forecast"))[0];
    while ((await all(page, "question"))[0].source !== "random") await answerMany(page, 1);
    const before = await forecast();
    assert.equal(before.checks, "0");
    await answerOne(page, "a class that it has not met");
    await idle(page);
    const after = await forecast();
    assert.equal(after.checks, "1");
    assert.ok(after.value < before.value - 3, `${before.value} became ${after.value}`);
    const { bytes } = await downloaded(page, "save-project");
    await importFile(page, "copy.whisker.zip", bytes);
    assert.deepEqual(await forecast(), after);
  });

  test("give no figure once a class has gone, until new spot checks have found the truth", async () => {
    const page = await taught(site, patternFolders(PETS, 4, { firstSeed: 100 }));
    await upload(
      page,
      "pile-input",
      loose(20).map((file) => fileOf(...file)),
    );
    assert.ok((await all(page, "forecast"))[0].value > 85);
    await click(page, inClass("fox", "delete-class"));
    const { bytes } = await downloaded(page, "save-project");
    await importFile(page, "copy.whisker.zip", bytes);
    await reload(page);
    await click(page, "start-labelling");
    for (let owed = 10; owed > 0; owed--) {
      assert.deepEqual(await all(page, "forecast"), []);
      assert.equal((await all(page, "forecast-outdated"))[0].owed, `${owed}`);
      assert.equal((await all(page, "question"))[0].source, "random");
      await answerMany(page, 1);
    }
    assert.equal((await all(page, "forecast"))[0].checks, "10");
  });

  test("start while photos are still arriving", async () => {
    const page = await openTeach(site);
    await hold(page, "read");
    await (await page.$(id("pile-input"))).uploadFile(...loose(60).map((file) => fileOf(...file)));
    await trickleUntil(page, () => page.$(id("start-labelling")), 2);
    await press(page, id("start-labelling"));
    await trickleUntil(page, () => page.$(id("question")), 4);
    assert.ok((await pileSize(page)) < 180);
    await answerOne(page);
    await release(page);
    assert.equal(await pileSize(page), 179);
    // Each photo was read once for its copy and once for its features.
    assert.equal(await page.evaluate("reads.length"), 360);
  });
});

describe("the pile", () => {
  const site = useSite("chromium");

  test("a folder shows in groups of similar photos, each named in one go", async () => {
    const page = await openTeach(site);
    const root = folderOf(loose(10).map(([name, bytes]) => [`trip/${name}`, bytes]));
    await upload(page, "folder-input", [join(root, "trip")]);
    await click(page, "name-after-folder");
    assert.deepEqual(await classCounts(page), [["trip", 30]]);
    await click(page, "undo");
    assert.deepEqual(
      (await all(page, "cluster")).map(({ count }) => count),
      ["10", "10", "10"],
    );
    await typeName(page, "name-cluster", "first");
    await idle(page);
    const named = (await labels(page)).filter(([, label]) => label === "first");
    assert.deepEqual([named.length, new Set(named.map(([file]) => truthOf(file))).size], [10, 1]);
  });

  test("has a row for every file given, and finds the originals again after a reload", async () => {
    const page = await taught(site, patternFolders(PETS, 4));
    const [fresh, known] = [pattern(2, 900), pattern(1, 0)];
    const given = [
      ["z.bmp", fresh],
      ["taught.bmp", known],
      ["a.bmp", pattern(0, 900)],
      ["twin.bmp", fresh],
    ];
    const paths = given.map((file) => fileOf(...file));
    await upload(page, "photo-input", paths);
    await reload(page);
    assert.deepEqual(
      (await csvRows(page)).slice(1).map((row) => [row[0], row[1], row[4]]),
      [
        ["z.bmp", "fox", "false"],
        ["taught.bmp", "dog", "false"],
        ["a.bmp", "cat", "false"],
        ["twin.bmp", "fox", "false"],
      ],
    );
    await click(page, "export-zip");
    await upload(page, "originals-input", [paths[0], fileOf("a.bmp", pattern(0, 901))]);
    assert.match((await all(page, "originals-missing"))[0].text, /had 1 of them/);
    const zip = await zipContents(page, "use-copies");
    assert.deepEqual([zip["fox/z.bmp"], zip["fox/twin.bmp"]], Array(2).fill(fresh.toString("hex")));
    assert.match(zip["cat/a.jpg"], /^ffd8/);
  });

  test("the timer counts down, then records with no hand on the button", async () => {
    const page = await openTeach(site);
    await click(page, "start-camera");
    await page.waitForSelector(`${id("record-timer")}:enabled`);
    await press(page, id("record-timer"));
    await page.waitForSelector(`${id("countdown")}::-p-text(3)`);
    assert.equal((await classCounts(page))[0][1], 0);
    await page.waitForSelector(inClass("Class 1", "photo"));
    await page.waitForSelector(`${id("record")}:enabled`);
    await idle(page);
    assert.ok((await classCounts(page))[0][1] > 1);
  });
});

describe("why this answer", () => {
  const site = useSite("chromium");

  test("a photo opens with its guesses in order and the photos most like it", async () => {
    const page = await taught(site, patternFolders(PETS, 5));
    await upload(page, "photo-input", [fileOf("new.bmp", pattern(2, 3, 1))]);
    await press(page, `${id("pile")} ${id("enlarge")}`);
    await idle(page);
    const alike = await all(page, "alike");
    assert.equal(alike[0].file, "fox/2-3.bmp");
    assert.deepEqual(
      alike.map(({ label }) => label),
      Array(4).fill("fox"),
    );
    assert.equal(await page.$eval(`${id("why")} dt`, (first) => first.textContent), "fox");
    await assertAccessible(page);
  });

  test("the heat map's peak is on the drawing", needs(weightsFile("fast")), async () => {
    const page = await openTeach(site);
    await chooseFeatures(page, "fast");
    /** A grey picture with stripes, across or down, in one corner. */
    const striped = (look, left, top, grey) => {
      const level = (x, y) => {
        const isInside = x >= left && x < left + 40 && y >= top && y < top + 40;
        return isInside ? 255 * (((look ? x : y) >> 2) % 2) : grey;
      };
      const pixels = Buffer.alloc(128 * 128 * 3);
      return bmpOf(
        128,
        pixels.map((_, at) => level(Math.floor(at / 3) % 128, 127 - Math.floor(at / 384))),
      );
    };
    const files = [0, 1, 2, 3, 4, 5].map((at) => [
      `${at % 2 ? "down" : "across"}/${at}.bmp`,
      striped(at % 2, 15 * at, 80 - 12 * at, 100 + 9 * at),
    ]);
    await importFile(page, "stripes.zip", zipOf(files));
    await upload(page, "photo-input", [fileOf("new.bmp", striped(1, 80, 8, 128))]);
    await press(page, `${id("pile")} ${id("enlarge")}`);
    await page.waitForSelector(id("heat-map"));
    const [{ x, y }] = await all(page, "heat-map");
    assert.ok(Math.abs(128 * x - 100) < 24 && Math.abs(128 * y - 28) < 24, `at ${x}, ${y}`);
  });
});
