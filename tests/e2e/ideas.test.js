import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs } from "../support/data.js";
import { all, BROWSERS, click, fill, id, idle, text, useSite } from "../support/page.js";
import { intercept } from "../support/photos.js";
import { csvFrom, RUNS, reachIdeas } from "./learn-page.js";

const [REFERENCE, ...COURSE_RATES] = RUNS;

const one = async (page, name) => (await all(page, name))[0];

async function openIdeas(site, hash) {
  const page = await site.open(hash);
  await reachIdeas(page);
  return page;
}

async function slide(page, name, value) {
  await fill(page, name, value);
  await idle(page);
}

async function clickAt(page, selector, across, down) {
  const element = await page.$(selector);
  await element.scrollIntoView();
  const { x, y, width, height } = await element.boundingBox();
  await page.mouse.click(x + across * width, y + down * height);
  await idle(page);
}

for (const browser of BROWSERS) {
  describe(`the ideas, in ${browser}`, needs(COURSE_SET), () => {
    const site = useSite(browser);

    test("each figure answers the hand with the right numbers", async () => {
      const page = await openIdeas(site);
      assert.equal((await all(page, "idea")).length, 8);

      await clickAt(page, id("pixel-photo"), 10.5 / 64, 3.5 / 64);
      const places = await all(page, "place");
      assert.deepEqual(
        places.map(({ index }) => Number(index)),
        [606, 607, 608],
      );
      const shown = await page.$eval(`${id("pixel-photo")} canvas`, (canvas) => [
        ...canvas.getContext("2d").getImageData(10, 3, 1, 1).data.slice(0, 3),
      ]);
      assertClose(
        places.map(({ value }) => value),
        shown.map((byte) => byte / 255),
        1e-15,
      );

      const [sum, b, z, a] = await Promise.all(
        ["weighted-sum", "bias", "z", "a"].map(async (name) =>
          Number((await one(page, `neuron-${name}`)).value),
        ),
      );
      assertClose([b, z, a], [REFERENCE.b, sum + b, 1 / (1 + Math.exp(-z))], 1e-9);
      assertClose([(await one(page, "activation-verdict")).value], [Math.tanh(z)], 1e-12);
      // Training photo 24 is a cat.
      assertClose([(await one(page, "loss-photo")).loss], [-Math.log(a)], 1e-9);
      assertClose([(await one(page, "graph-dz")).value], [a - 1], 1e-9);
      await slide(page, "nudge-slider", -5);
      for (const name of ["nudge-loss", "nudge-cost"]) {
        const { slope, derivative } = await one(page, name);
        assertClose([slope], [Number(derivative)], 1e-5 / 8);
      }

      await slide(page, "loss-rank", 1);
      const worst = await one(page, "loss-photo");
      await clickAt(page, `${id("losses")} .plot`, 0.6, 0.5);
      assert.ok(worst.loss > Math.LN2 && Number((await one(page, "loss-photo")).loss) < Math.LN2);

      const arrivals = async () => (await all(page, "surface")).map(({ arrived }) => arrived);
      assert.deepEqual(await arrivals(), ["true", "false"]);
      await clickAt(page, `${id("surface")} .surface`, 0.5, 0.5);
      assert.deepEqual(await arrivals(), ["true", "true"]);

      await click(page, "course-rates");
      assert.deepEqual(
        (await all(page, "rate-run")).map((run) =>
          [run.rate, run.iterations, run.train, run.test].map(Number),
        ),
        COURSE_RATES.map((run) => [run.learning_rate, 1500, run.train_accuracy, run.test_accuracy]),
      );
      await click(page, "huge-rate");
      const huge = await one(page, "rate-run");
      assert.deepEqual(
        [huge.rate, huge.train, Number.isFinite(Number(huge.cost))],
        ["0.5", "100", true],
      );

      await slide(page, "stop-slider", 700);
      assertClose([(await one(page, "stopped")).trainCost], [REFERENCE.costs[7]], 1e-9);
      const atSevenHundred = Number((await one(page, "stopped")).testCost);
      await click(page, "best-stop");
      assert.ok(Number((await one(page, "stopped")).testCost) < atSevenHundred);
    });
  });
}

describe("the ideas on the drawn set", () => {
  const site = useSite("chromium", { mounts: { "/": "dist" } });

  test("w changes as the run above goes", async () => {
    const page = await openIdeas(site);
    const picture = () => page.$eval(id("weights"), (canvas) => canvas.toDataURL());
    const trained = await picture();
    await click(page, "step");
    assert.notEqual(await picture(), trained);
    await click(page, "watch");
    assert.equal(await picture(), trained);
  });

  test("an address carries the exact experiment, set by keyboard", async () => {
    const page = await openIdeas(site);
    const before = await one(page, "stopped");
    await page.focus(id("rate-slider"));
    await page.keyboard.press("PageDown");
    await click(page, "pin");
    await slide(page, "l2-slider", 2);
    await slide(page, "photos-slider", 40);
    await page.waitForFunction(() => location.hash.includes("photos=40"));
    assert.match(page.url(), /#learn\?data=drawn&/);
    assert.notEqual((await one(page, "stopped")).trainCost, before.trainCost);

    const other = await openIdeas(site, new URL(page.url()).hash);
    for (const name of ["rate-run", "stopped", "link-notice"]) {
      assert.deepEqual(await all(other, name), await all(page, name));
    }
  });

  test("a finger that scrolls past a figure leaves it alone, and a tap or a drag moves it", async () => {
    for (const [selector, name] of [
      [id("pixel-photo"), "place"],
      [`${id("losses")} .plot`, "loss-photo"],
    ]) {
      const page = await site.open("", (page) =>
        page.setViewport({ width: 360, height: 740, hasTouch: true, isMobile: true }),
      );
      await reachIdeas(page);
      const after = async (across, down) => {
        const figure = await page.$(selector);
        await figure.scrollIntoView();
        const box = await figure.boundingBox();
        const [x, y] = [box.x + 100, box.y + 100];
        await page.touchscreen.touchStart(x, y);
        for (let part = 1; part <= 4 && across + down; part++)
          await page.touchscreen.touchMove(x + (across * part) / 4, y + (down * part) / 4);
        await page.touchscreen.touchEnd();
        await idle(page);
        return (await one(page, name)).index;
      };
      const changesFrom = (index) =>
        page.waitForSelector(`${id(name)}[data-index="${index}"]`, { hidden: true });
      const { index: before } = await one(page, name);
      await after(0, 0);
      await changesFrom(before);
      const { index: tapped } = await one(page, name);
      await after(120, 0);
      await changesFrom(tapped);
      await idle(page);
      const { index: dragged } = await one(page, name);
      assert.equal(await after(3, 100), dragged);
    }
  });

  test("the figures fit a phone even while they wait for their numbers", async (t) => {
    t.after(intercept(site.server, /assets\/lab-/, () => {}));
    const page = await site.open("", (page) => page.setViewport({ width: 360, height: 740 }));
    await page.evaluate("scrollBy(0, 100)");
    await page.waitForSelector(id("idea"));
    assert.deepEqual(await all(page, "surface"), []);
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 360);
  });

  test("a link for another set, or a malformed one, says so", async () => {
    const page = await openIdeas(site, "#learn?data=course&rate=0.01");
    const rate = () => page.$eval(id("learning-rate"), (input) => input.value);
    assert.match(
      await text(page, "link-notice"),
      /made on the course set, and you have the drawn set/,
    );
    assert.equal(await rate(), "0.01");
    await page.evaluate(() => {
      location.hash = "#learn?rate=0.02&stop=<b>soon</b>er";
    });
    await page.waitForFunction(() => document.body.textContent.includes("stop=<b>soon</b>er"));
    assert.equal(await rate(), "0.02");
  });

  test("every formula is MathML and opens its NumPy and its Rust", async () => {
    const page = await openIdeas(site);
    const links = await page.$$(id("source-link"));
    assert.equal(
      links.length,
      await page.$$eval(
        "math",
        (found) => found.filter((each) => each instanceof MathMLElement).length,
      ),
    );
    assert.ok(links.length >= 6);
    for (const link of links) {
      await link.evaluate((button) => button.click());
      await page.waitForSelector(id("source"));
      const name = await link.evaluate((element) => element.dataset.function);
      assert.match(await text(page, "source"), new RegExp(`fn ${name}\\b[^]*\\n\\}$`));
      const numpy = await link.evaluate((element) => element.dataset.numpy);
      assert.match(await text(page, "source-numpy"), new RegExp(`^def ${numpy}\\([^]*return`));
      await page.keyboard.press("Escape");
      await page.waitForSelector(id("source"), { hidden: true });
    }
  });

  test("the cost history downloads as CSV", async () => {
    const page = await openIdeas(site, "#learn?iterations=150");
    await page.click(id("instant"));
    await click(page, "train");
    const [header, ...rows] = await csvFrom(page, "export-costs");
    assert.deepEqual([header, rows.length], [["iteration", "train_cost", "test_cost"], 150]);
    assertClose(rows[0], [0, Math.LN2, Math.LN2], 1e-12);
    assert.equal(rows[100][1], (await all(page, "cost"))[1].value);
  });

  test("the manual opens on the walk-throughs, and a link leads to its heading", async () => {
    const page = await openIdeas(site);
    await click(page, "manual");
    await page.waitForSelector(".manual h1::-p-text(Getting started)");
    await page.click('.manual a[href="use.md#actions"]');
    const heading = await page.waitForSelector(".manual h2::-p-text(Actions)");
    assert.ok(await heading.isIntersectingViewport());
    assert.ok(!(await (await page.$(".manual h1")).isIntersectingViewport()));
  });
});
