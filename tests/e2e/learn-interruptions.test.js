import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs } from "../support/data.js";
import { all, BROWSERS, click, id, idle, text, upload, useSite } from "../support/page.js";
import { intercept, weightsFile } from "../support/photos.js";
import {
  costs,
  PHOTO,
  pixelAnswers,
  RUNS,
  reachIdeas,
  setInUse,
  TEST,
  TRAIN,
  trainAtOnce,
  value,
} from "./learn-page.js";

const [REFERENCE] = RUNS;
const NOT_LOADED = /Part of Whisker did not load/;

/**
 * Calls `start`, and holds the work still in its middle: the workers get `passing` calls of
 * `method`, and no more until the returned function is called.
 */
async function holdAt(page, method, passing, start) {
  await page.evaluate(
    (method, passing) => {
      const { postMessage } = Worker.prototype;
      let calls = 0;
      window.held = [];
      Worker.prototype.postMessage = function (...message) {
        const send = () => postMessage.apply(this, message);
        // The HDF5 worker has a `read` too.
        const isSet = message[0].argumentList?.[0]?.value?.name?.endsWith(".h5");
        if (message[0].path?.[0] === method && !isSet && ++calls > passing) held.push(send);
        else send();
      };
      window.release = () => {
        Worker.prototype.postMessage = postMessage;
        for (const send of held) send();
      };
    },
    method,
    passing,
  );
  await start();
  await page.waitForFunction("held.length");
  return async () => {
    await page.evaluate("release()");
    await idle(page);
  };
}

const press = (page, name) => page.$eval(id(name), (button) => button.click());
const give = async (page, paths) => (await page.$(id("photo-input"))).uploadFile(...paths);
const choose = (page, features) => page.click(`${id("learn-features")} [value="${features}"]`);
const midRun = (page) => holdAt(page, "rest", 0, () => press(page, "train"));
const midFeatures = (page) => holdAt(page, "read", 3, () => press(page, "train"));
const midBatch = (page) => holdAt(page, "read", 3, () => give(page, Array(8).fill(PHOTO)));

/** Which model gave each answer on show, without repeats. */
const answeredBy = async (page) => [
  ...new Set((await all(page, "answer")).map(({ features, model }) => `${features} ${model}`)),
];
const BUILT_IN = ["pixels built-in", "fast built-in"];

async function visitTeach(page) {
  await page.click('nav a[href="#teach"]');
  await page.waitForSelector(id("import-input"));
  await page.click('nav a[href="#learn"]');
  await page.waitForSelector(id("train"));
}

async function reload(page) {
  await page.reload();
  await idle(page);
}

/** The server breaks off each download that matches, until the returned function is called. */
const cut = (site, pattern) =>
  intercept(site.server, pattern, (_, response) =>
    response
      .writeHead(200, { "content-length": 1e6 })
      .write(Buffer.alloc(1000), () => response.destroy()),
  );

for (const browser of BROWSERS)
  describe(`Learn, interrupted in ${browser}`, needs(TRAIN, weightsFile("fast")), () => {
    const site = useSite(browser, { mounts: { "/data/weights/": "data/weights", "/": "dist" } });

    test("a run: by Reset, another data set, the other view and a reload", async () => {
      const page = await site.open();
      await upload(page, "photo-input", [PHOTO]);
      let release = await midRun(page);
      await press(page, "reset");
      await release();
      assert.deepEqual([await costs(page), await answeredBy(page)], [[], BUILT_IN]);

      await click(page, "step");
      await reachIdeas(page);
      release = await midRun(page);
      await give(page, [TRAIN, TEST]);
      await page.waitForSelector('[data-name="course"]');
      await release();
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
      assertClose([await value(page, "neuron-bias")], [REFERENCE.b], 1e-9);

      release = await midRun(page);
      await press(page, "instant");
      await visitTeach(page);
      await release();
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
      assert.deepEqual(await answeredBy(page), ["pixels trained", "fast built-in"]);

      await press(page, "instant");
      await midRun(page);
      await reload(page);
      assert.deepEqual([await setInUse(page), await costs(page)], ["course", []]);
      await trainAtOnce(page);
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
    });

    test("fast features: by a cut download, Cancel, and a switch either way", async () => {
      const mend = cut(site, /weights/);
      const page = await site.open();
      await upload(page, "photo-input", [TRAIN, TEST, PHOTO]);
      assert.match(await text(page, "answers-warning"), /Only the pixel model/);
      await choose(page, "fast");
      await click(page, "train");
      assert.match(await text(page, "run-problem"), /fast network’s weights/);
      mend();

      let release = await midFeatures(page);
      await choose(page, "pixels");
      await press(page, "instant");
      await press(page, "train");
      await release();
      assertClose(await costs(page), REFERENCE.costs, 1e-9);

      release = await holdAt(page, "read", 3, () => choose(page, "fast"));
      await press(page, "cancel");
      await release();
      assert.deepEqual([await costs(page), await answeredBy(page)], [[], ["pixels trained"]]);

      await choose(page, "pixels");
      await press(page, "instant");
      release = await midRun(page);
      await choose(page, "fast");
      await press(page, "instant");
      await press(page, "train");
      await release();
      assert.match(await text(page, "iteration"), /2,000.*fast features/);
      assert.ok((await value(page, "test-accuracy")) >= 96);
      await upload(page, "photo-input", [PHOTO]);
      assert.deepEqual(await answeredBy(page), ["pixels trained", "fast trained"]);
      assert.deepEqual(
        [await all(page, "answers-warning"), await all(page, "run-problem")],
        [[], []],
      );
    });

    test("a batch of answers: by training, the other view, another data set and a reload", async () => {
      const page = await site.open();
      const probabilities = async () =>
        (await pixelAnswers(page)).map(({ probability }) => probability);
      await upload(page, "photo-input", [PHOTO]);
      const [builtIn] = await probabilities();

      let release = await midBatch(page);
      await press(page, "step");
      await page.waitForSelector('[data-model="trained"]');
      const [trained] = await probabilities();
      await visitTeach(page);
      await release();
      assert.notEqual(trained, builtIn);
      assert.deepEqual(await probabilities(), Array(9).fill(trained));

      release = await midBatch(page);
      await give(page, [TRAIN, TEST]);
      await page.waitForSelector('[data-name="course"]');
      await release();
      const [retrained] = await probabilities();
      assert.notEqual(retrained, trained);
      assert.deepEqual(await probabilities(), Array(17).fill(retrained));

      await midBatch(page);
      await reload(page);
      await upload(page, "photo-input", [PHOTO]);
      assert.deepEqual(await probabilities(), [builtIn]);
    });
  });

describe("Learn on a poor connection", needs(COURSE_SET, TRAIN), () => {
  const site = useSite("chromium");

  for (const [outcome, resets] of [
    ["starts when they arrive", false],
    ["can be reset", true],
  ])
    test(`a run says that it waits for the photos, and ${outcome}`, async (t) => {
      const page = await site.open();
      const bytes = readFileSync(COURSE_SET);
      let finish;
      t.after(
        intercept(site.server, /catvnoncat/, (_, response) => {
          response.write(bytes.subarray(0, 1e6));
          finish = () => response.end(bytes.subarray(1e6));
        }),
      );
      await page.reload();
      await page.locator(id("instant")).click();
      await press(page, "train");
      await page.waitForSelector('.plot-hint progress[value="1000000"]');
      assert.match(await text(page, "set-progress"), /1\.0 of 3\.2 MB/);
      if (resets) await press(page, "reset");
      finish();
      await idle(page);
      assertClose(await costs(page), resets ? [] : REFERENCE.costs, 1e-9);
    });

  test("cut photos are named, and the drawn set stands in", async (t) => {
    t.after(cut(site, /catvnoncat/));
    const page = await site.open();
    assert.match(await text(page, "problem"), /course’s photos: They did not finish downloading/);
    assert.equal(await setInUse(page), "drawn");
  });

  test("code that does not arrive is named once, in plain words", async (t) => {
    t.after(cut(site, /\.wasm$|dropped-set/));
    const page = await site.open();
    const problems = async () => (await all(page, "problem")).map((problem) => problem.text);
    assert.equal((await problems()).length, 1);
    assert.match((await problems())[0], NOT_LOADED);
    await click(page, "train");
    assert.match(await text(page, "run-problem"), NOT_LOADED);
    await upload(page, "photo-input", [TRAIN]);
    assert.match((await problems())[1], /train_catvnoncat.h5: Part of Whisker did not load/);
  });
});
