// No result stands under settings that did not give it, and the address says what the page shows.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs } from "../support/data.js";
import { all, click, fill, id, idle, inEngines, text, upload, useSite } from "../support/page.js";
import { intercept } from "../support/photos.js";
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

const [REFERENCE, HASTY, SLOW] = RUNS;

async function set(page, name, to) {
  await fill(page, name, to);
  await idle(page);
}

async function follow(page, hash) {
  await page.evaluate(
    (hash) =>
      new Promise((resolve) => {
        addEventListener("hashchange", () => setTimeout(resolve), { once: true });
        location.hash = hash;
      }),
    hash,
  );
  await idle(page);
}

const hashOf = (page) => page.evaluate("location.hash");
const focused = (page) => page.evaluate("document.activeElement.dataset.testid");

/** Waits until the address has caught up, by changing a setting and seeing that arrive. */
async function hashAfterChange(page) {
  await set(page, "iterations", 7);
  await page.waitForFunction(() => location.hash.includes("iterations=7"));
  return hashOf(page);
}

const isInSight = (page, name) =>
  page.$eval(id(name), (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1;
  });

describe("Learn's results and their settings", needs(COURSE_SET), () => {
  const site = useSite("chromium");

  test("it trains on arrival, unless motion is unwanted, and gives way to the user", async () => {
    assert.deepEqual(await costs(await site.open()), []);
    const page = await site.open("", async (page) => {
      await page.setViewport({ width: 360, height: 740 });
      await page.emulateMediaFeatures([{ name: "prefers-reduced-motion", value: "no-preference" }]);
    });
    assertClose(await costs(page), REFERENCE.costs, 1e-9);
    assert.match(await text(page, "train-accuracy"), /^99\.04%/);
    assert.equal(await hashOf(page), "");
    assert.ok(await isInSight(page, "glimpse"));

    await click(page, "sample");
    const [answer] = await pixelAnswers(page);
    assert.deepEqual([answer.file, answer.model], ["Test photo 0 (cat)", "built-in"]);
    await fill(page, "learning-rate", SLOW.learning_rate);
    await fill(page, "iterations", SLOW.num_iterations);
    await trainAtOnce(page);
    assertClose(await costs(page), SLOW.costs, 1e-9);
  });

  test("a paused run, a finished one and a step all follow a change of setting", async () => {
    const page = await site.open();
    await page.$eval(id("train"), async (train) => {
      train.click();
      while (!document.querySelector('[data-testid="iteration"]')) await new Promise(setTimeout);
      document.querySelector('[data-testid="pause"]').click();
    });
    await idle(page);
    const paused = await value(page, "iteration");
    await set(page, "learning-rate", HASTY.learning_rate);
    await click(page, "step");
    assert.equal(await value(page, "iteration"), paused + 1);
    assert.match(await text(page, "iteration"), /rate 0\.01,/);

    await set(page, "iterations", HASTY.num_iterations);
    await page.click(id("instant"));
    await click(page, "pause");
    assertClose(await costs(page), HASTY.costs, 1e-4);
    assert.equal(await focused(page), "train");

    await set(page, "learning-rate", SLOW.learning_rate);
    assertClose(await costs(page), SLOW.costs, 1e-9);
    await set(page, "iterations", 300);
    assertClose(await costs(page), SLOW.costs.slice(0, 3), 1e-9);
    await click(page, "step");
    assertClose(await costs(page), SLOW.costs.slice(0, 4), 1e-9);
    assert.equal(await page.$eval(id("iterations"), (input) => input.value), "301");

    await set(page, "learning-rate", -1);
    assert.deepEqual([await costs(page), (await all(page, "run-problem")).length], [[], 1]);
    await set(page, "learning-rate", REFERENCE.learning_rate);
    assertClose(await costs(page), REFERENCE.costs.slice(0, 4), 1e-9);
    assert.deepEqual(await all(page, "run-problem"), []);
  });

  test("a link opens with its run done, and the logo keeps it in the address", async () => {
    const page = await site.open("#learn?data=course&rate=0.001&iterations=1500.");
    assertClose(await costs(page), SLOW.costs, 1e-9);
    await follow(page, "#learn?data=course&iterations=300&utm_source=chat");
    assertClose(await costs(page), REFERENCE.costs.slice(0, 3), 1e-9);
    assert.deepEqual(await all(page, "link-notice"), []);
    await follow(page, await page.$eval(".brand", (logo) => logo.hash));
    assert.equal(await hashOf(page), "#learn?data=course&iterations=300");
  });

  test("a new run takes the answers back from the built-in model", async () => {
    const page = await site.open("#learn?iterations=100");
    await upload(page, "photo-input", [PHOTO]);
    await click(page, `${id("model-choice")} [value="true"]`);
    assert.equal((await pixelAnswers(page))[0].model, "built-in");
    await trainAtOnce(page);
    assert.equal((await pixelAnswers(page))[0].model, "trained");
  });

  test("the figures explain what would mislead, and leave the address and the focus alone", async () => {
    const page = await site.open("", (page) => page.setViewport({ width: 360, height: 740 }));
    await reachIdeas(page);
    await page.hover(id("pixel-photo"));
    const { x, y } = await (await page.$(id("pixel-photo"))).boundingBox();
    await page.mouse.move(x + 1, y + 1);
    await page.waitForSelector(`${id("place")}[data-index="0"]`);
    assert.equal(await hashAfterChange(page), "#learn?data=course&iterations=7");

    await click(page, "course-rates");
    await click(page, "huge-rate");
    await click(page, "pin");
    assert.equal(await focused(page), "pin");
    assert.match(await text(page, "rate-remark"), /Why does 0\.5 end so well/);
    const runs = await all(page, "rate-run");
    assert.ok(runs.slice(0, 3).every(({ testCost }) => Number(testCost) < runs[3].testCost));
    const overflows = (cells) => cells.some((cell) => cell.scrollWidth > cell.clientWidth);
    assert.equal(await page.$$eval(".card:has(.runs), .runs :is(th, td)", overflows), false);

    await click(page, "best-stop");
    assert.match(await text(page, "stop-remark"), /One step later the test score is 34%, not 82%/);
    await set(page, "photos-slider", 100);
    assert.match(await text(page, "stop-remark"), /never falls below where it starts/);
  });

  test("homework is marked, against the settings at the top of the page", async () => {
    const page = await site.open();
    await reachIdeas(page);
    await fill(page, "homework-costs", SLOW.costs.slice(0, 3).join(", "));
    await click(page, "check-homework");
    assert.match(await text(page, "slip"), /The learning rate was 0\.001/);
    await set(page, "learning-rate", SLOW.learning_rate);
    assert.equal((await all(page, "marking"))[0].matches, "true");
  });

  test("a refused file is named in sight, wherever the page is scrolled to", async () => {
    const page = await site.open("", (page) => page.setViewport({ width: 360, height: 740 }));
    await reachIdeas(page);
    for (const name of ["notes.jpg", "notes.h5", "notes.npz"]) {
      await page.evaluate((name) => {
        scrollTo(0, 4000);
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(["Dear diary"], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      }, name);
      await idle(page);
      assert.ok(await isInSight(page, `problem"][data-file="${name}`), name);
    }
  });

  test("a 503 on the course set is announced, and can be tried again", async () => {
    const mend = intercept(site.server, /catvnoncat/, (_, response) =>
      response.writeHead(503).end(),
    );
    const page = await site.open().finally(mend);
    assert.match(await text(page, "problem"), /503.*runs on the drawn set/);
    await click(page, "retry-data");
    assert.deepEqual([await setInUse(page), await all(page, "problem")], ["course", []]);
  });
});

inEngines(
  "Learn's lesson",
  (site) =>
    test("takes a setting and trains, whatever it did on arrival", needs(COURSE_SET), async () => {
      const page = await site.open();
      await fill(page, "learning-rate", SLOW.learning_rate);
      await fill(page, "iterations", SLOW.num_iterations);
      await trainAtOnce(page);
      assertClose(await costs(page), SLOW.costs, 1e-9);
      await reachIdeas(page);
      await fill(page, "homework-costs", SLOW.costs.join(", "));
      await click(page, "check-homework");
      assert.equal((await all(page, "marking"))[0].matches, "true");
    }),
  { engines: ["firefox", "webkit"] },
);

describe("Learn without the course set", () => {
  const site = useSite("chromium", { mounts: { "/": "dist" } });

  test("a course link stays one until it is changed", needs(TRAIN), async () => {
    const page = await site.open("#learn?data=course&rate=0.001&iterations=1500&utm_source=chat");
    await page.waitForFunction(() => !location.hash.includes("utm"));
    assert.equal(await hashOf(page), "#learn?data=course&rate=0.001&iterations=1500");
    assert.match(await hashAfterChange(page), /data=drawn/);
    await set(page, "iterations", 1500);
    await upload(page, "data-input", [TRAIN, TEST]);
    assert.deepEqual(await all(page, "link-notice"), []);
    assertClose(await costs(page), SLOW.costs, 1e-9);
  });

  test("a set that version 0.1.0 remembered opens, with its own class names", async () => {
    const page = await site.open();
    await page.evaluate(
      (bytes) =>
        new Promise((resolve, reject) => {
          indexedDB.deleteDatabase("whisker-lesson");
          const request = indexedDB.open("whisker-lesson", 1);
          request.onupgradeneeded = () =>
            request.result.createObjectStore("sets").put(new Uint8Array(bytes).buffer, "dropped");
          request.onsuccess = () => resolve(request.result.close());
          request.onerror = reject;
        }),
      [...readFileSync("tests/fixtures/lesson-version-1.safetensors")],
    );
    await page.reload();
    await idle(page);
    const labels = (await all(page, "set-photo")).map(({ label }) => label);
    assert.deepEqual(labels, ["rose", "daisy", "rose", "daisy"]);
    await click(page, "sample");
    assert.equal((await pixelAnswers(page))[0].label, "rose");
    assert.match(await page.$eval("h1", (title) => title.textContent), /^Rose or daisy\?/);
    assert.doesNotMatch(await page.$eval("main", (main) => main.textContent), /\bcat\b/i);
  });
});
