import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { fileOf, HDF5_SIGNATURE, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { hold, release, trickleUntil, untilHeld } from "../support/holds.js";
import { all, BROWSERS, click, id, text, upload, useSite } from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { intercept, weightsFile } from "../support/photos.js";
import {
  catchDownloads,
  chooseFeatures,
  classCounts,
  firstDownload,
  halfImport,
  importFile,
  inClass,
  openTeach,
  photoTotal,
  press,
  reload,
  warnsOnLeaving,
} from "../support/teach.js";
import { csvRows, stage, taught, unzipped } from "../support/teach-model.js";

const PETS = ["cat", "dog", "fox"];
const FAST = needs(weightsFile("fast"));

/** For each pet, a photo that it was taught nearly as it is, and so answers on any features. */
const familiar = (prefix = "") =>
  PETS.map((name, look) => fileOf(`${prefix}${name}.bmp`, pattern(look, 0, 1 + prefix.length)));

/** Lists in `window.stale` whatever is shown as an answer that the project has overtaken. */
const watchAnswers = (page) =>
  page.evaluateOnNewDocument(() => {
    window.stale = [];
    const every = (name, within = document) => [
      ...within.querySelectorAll(`[data-testid=${name}]`),
    ];
    new MutationObserver(() => {
      const names = every("class").map(({ dataset }) => dataset.name);
      const isTrained = every("model")[0]?.dataset.stage === "ready";
      for (const { dataset } of every("answer")) {
        const fits = names.includes(dataset.label) && dataset.features === window.chosen;
        if (!isTrained || !fits) window.stale.push(dataset.file);
      }
    }).observe(document, { attributes: true, childList: true, subtree: true });
    // Follows the select from the moment of a change, before anything is drawn.
    window.chosen = "pixels";
    addEventListener(
      "input",
      ({ target }) => {
        if (target.dataset.testid === "features") window.chosen = target.value;
      },
      true,
    );
  });

async function withAnswers(site) {
  const page = await taught(site, patternFolders([...PETS, "owl"], 4), watchAnswers);
  await upload(page, "photo-input", familiar());
  await catchDownloads(page);
  return page;
}

/** The model is of the project as it is, every answer is its own, and no other was ever shown. */
async function assertRecovered(page, classes, kind = "pixels") {
  assert.equal(await stage(page), "ready");
  const counts = await classCounts(page);
  assert.deepEqual(
    counts.map(([name]) => name),
    classes,
  );
  const total = await photoTotal(page);
  const unlabelled = Number((await all(page, "pile"))[0].count);
  assert.equal(Number((await all(page, "save-state"))[0].photos), total + unlabelled);
  // To a network these patterns are near-copies, so only pixels give an accuracy.
  if (kind === "pixels") assert.equal(Number((await all(page, "accuracy"))[0].photos), total);
  await upload(page, "photo-input", familiar("later-"));
  const shown = await all(page, "answer");
  assert.ok(shown.length >= PETS.length);
  for (const { file, label, features } of shown) {
    const pet = /(\w+)\.bmp/.exec(file)[1];
    assert.equal(features, kind);
    assert.equal(label === pet, classes.includes(pet), `${file} is called ${label}`);
  }
  assert.equal((await csvRows(page)).length, shown.length + 1);
  assert.deepEqual(await all(page, "progress"), []);
  assert.deepEqual(await page.evaluate("stale"), []);
}

/** Each leaves its work half done. `check` is told what the interruption did to that work. */
const WORK = {
  "an import": {
    begin: (page) =>
      halfImport(page, "more.zip", zipOf(patternFolders(["cat"], 25, { firstSeed: 10 }))),
    async check(page, { ends }) {
      const { cat } = Object.fromEntries(await classCounts(page));
      assert.ok(ends ? cat > 4 && cat < 29 : cat === 29, `${cat} cats`);
    },
  },
  training: {
    hasNoCancel: true,
    async begin(page) {
      await hold(page, "train");
      await (await page.$(inClass("cat", "class-input"))).uploadFile(
        fileOf("one.bmp", pattern(0, 10)),
      );
      await untilHeld(page);
      await page.waitForSelector(`${id("save-state")}[data-photos="20"]`);
    },
    check: async (page) => assert.deepEqual((await classCounts(page))[0], ["cat", 5]),
  },
  sorting: {
    async begin(page) {
      await hold(page, "read");
      await (await page.$(id("photo-input"))).uploadFile(...familiar("more-"));
      await untilHeld(page);
    },
    async check(page, { ends }) {
      assert.equal((await all(page, "answer")).length, ends ? 3 : 6);
    },
  },
  "a download": {
    async begin(page) {
      await hold(page, "pack");
      await press(page, id("save-project"));
      await trickleUntil(page, () => page.$(id("cancel")));
    },
    // What arrives is the project as it was at the click: 19 photos and a manifest.
    async check(page, { ends }) {
      if (ends) assert.equal(await page.evaluate("window.downloads?.length ?? 0"), 0);
      else assert.equal(Object.keys(unzipped(await firstDownload(page))).length, 20);
    },
  },
};

const INTERRUPTIONS = {
  Cancel: { ends: true, act: (page) => press(page, id("cancel")) },
  "a reload": { ends: true, act: reload },
  "other features": { kind: "fast", act: (page) => page.select(id("features"), "fast") },
  "a deleted class and a visit to Learn": {
    classes: ["cat", "dog", "owl"],
    async act(page) {
      await press(page, inClass("fox", "delete-class"));
      await page.evaluate("location.hash = 'learn'");
      await page.waitForSelector(id("import-input"), { hidden: true });
      await page.evaluate("location.hash = 'teach'");
      await page.waitForSelector(id("class"));
    },
  },
};

/** Chromium takes every pair. Firefox takes each kind of work, and each interruption. */
const IN_FIREFOX = [
  "an import, by a reload",
  "training, by a deleted class and a visit to Learn",
  "sorting, by other features",
  "a download, by Cancel",
];

for (const browser of BROWSERS) {
  describe(`in ${browser}, Teach recovers from the interruption of`, () => {
    const site = useSite(browser);
    for (const [doing, { begin, check, hasNoCancel }] of Object.entries(WORK)) {
      for (const [cause, interruption] of Object.entries(INTERRUPTIONS)) {
        const { act, kind, classes = [...PETS, "owl"] } = interruption;
        const pair = `${doing}, by ${cause}`;
        if (hasNoCancel && cause === "Cancel") continue;
        if (browser === "firefox" && !IN_FIREFOX.includes(pair)) continue;

        test(pair, kind ? FAST : {}, async () => {
          const page = await withAnswers(site);
          await begin(page);
          await act(page);
          await release(page);
          await check(page, interruption);
          await assertRecovered(page, classes, kind);
        });
      }
    }
  });
}

describe("Teach", () => {
  const site = useSite("chromium");

  test("explains a cut weights download, shows no answer, and tries again", FAST, async () => {
    const page = await withAnswers(site);
    const weights = readFileSync(weightsFile("fast"));
    const restore = intercept(site.server, /\.onnx$/, (_, response) => {
      response.writeHead(200, { "content-length": weights.length });
      response.write(weights.subarray(0, 100_000), () => response.destroy());
    });
    try {
      await chooseFeatures(page, "fast");
    } finally {
      restore();
    }
    assert.match(await text(page, "feature-problem"), /did not finish downloading/);
    assert.equal(await stage(page), "stopped");
    assert.deepEqual(await all(page, "answer"), []);
    await click(page, "resume");
    assert.equal((await all(page, "answer")).length, 3);
    await assertRecovered(page, [...PETS, "owl"], "fast");
  });

  test("keeps old answers out of the classes while photos are read again", FAST, async () => {
    const page = await withAnswers(site);
    // With the project's own features known, the next model comes while the reads are held.
    await chooseFeatures(page, "fast");
    await chooseFeatures(page, "pixels");
    const cats = Array.from({ length: 30 }, (_, at) => fileOf("cat.bmp", pattern(0, 0, at + 10)));
    await upload(page, "photo-input", cats);
    await hold(page, "read");
    await page.select(id("features"), "fast");
    await trickleUntil(page, () => page.$(id("answer")));
    await release(page);
    await assertRecovered(page, [...PETS, "owl"], "fast");
  });

  test("suggests no class that has been deleted", async () => {
    const page = await taught(site, [
      ...patternFolders(PETS, 6),
      ["dog/stray.bmp", pattern(0, 99)],
    ]);
    assert.equal((await all(page, "doubt"))[0].suggestion, "cat");
    await hold(page, "train");
    await press(page, inClass("cat", "delete-class"));
    await untilHeld(page);
    assert.deepEqual(await all(page, "doubt"), []);
  });

  test("asks before the tab closes on an import, and says that training waits for it", async () => {
    const page = await openTeach(site);
    await halfImport(page, "half.zip", zipOf(patternFolders(PETS, 25)));
    assert.equal(await warnsOnLeaving(page), true);
    assert.match(await text(page, "advice"), /once the photos are in/);
    await release(page);
    assert.equal(await warnsOnLeaving(page), false);
  });

  test("says so when a part of it does not load", async () => {
    const page = await withAnswers(site);
    const restore = intercept(
      site.server,
      /\/(guide-.*\.js|whisker-hdf5.*\.wasm)$/,
      (_, response) => response.writeHead(404).end(),
    );
    try {
      await click(page, "export-guide");
      await importFile(page, "set.h5", HDF5_SIGNATURE);
    } finally {
      restore();
    }
    assert.match(await text(page, "export-problem"), /did not load/);
    assert.match(await text(page, "problem"), /did not load/);
  });
});
