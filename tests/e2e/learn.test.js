import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertClose } from "../support/close.js";
import { COURSE_SET, needs, shared } from "../support/data.js";
import {
  all,
  assertAccessible,
  BROWSERS,
  click,
  fill,
  id,
  idle,
  text,
  upload,
  useSite,
} from "../support/page.js";
import {
  costs,
  RUNS,
  reachIdeas,
  setInUse,
  TEST,
  TRAIN,
  trainAtOnce,
  value,
} from "./learn-page.js";

const [REFERENCE, , SLOW] = RUNS;

for (const browser of BROWSERS) {
  describe(`Learn on the course set, in ${browser}`, needs(COURSE_SET), () => {
    const site = useSite(browser);

    test("grows the reference run live, and shows it beside the baseline", async () => {
      const page = await site.open();
      await page.evaluate(() => {
        window.seen = new Set();
        const note = () =>
          seen.add(document.querySelector('[data-testid="iteration"]')?.dataset.value);
        new MutationObserver(note).observe(document.body, { subtree: true, attributes: true });
      });
      await click(page, "train");
      assert.ok((await page.evaluate("seen.size")) > 3);
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
      assert.equal((await all(page, "cost")).at(-1).iteration, "1900");
      assert.equal(await value(page, "train-accuracy"), REFERENCE.train_accuracy);
      assert.deepEqual(
        [await value(page, "test-accuracy"), await value(page, "test-baseline")],
        [70, 66],
      );

      const mistakes = await all(page, "mistake");
      assert.equal(mistakes.length, 15);
      await page.click(id("mistake"));
      const opened = (await all(page, "set-photo")).find(
        ({ index }) => index === mistakes[0].index,
      );
      assert.equal(
        opened.label,
        REFERENCE.test_predictions[opened.index] === "1" ? "non-cat" : "cat",
      );
      assert.ok((await text(page, "mistake-note")).includes(`is labelled “${opened.label}”`));
      assert.match(await text(page, "shapes"), /\(209, 64, 64, 3\)\(12288, 209\).*\(12288, 50\)/);
    });

    test("steps, resumes and pauses to the same result, then resets", async () => {
      const page = await site.open();
      await fill(page, "learning-rate", SLOW.learning_rate);
      await fill(page, "iterations", SLOW.num_iterations);
      await click(page, "step");
      await click(page, "step");
      assert.equal(await value(page, "iteration"), 2);
      await page.$eval(id("pause"), async (button) => {
        button.click();
        while (button.textContent !== "Pause") await new Promise((resolve) => setTimeout(resolve));
        button.click();
      });
      await idle(page);
      assert.ok((await value(page, "iteration")) < SLOW.num_iterations);
      await page.click(id("instant"));
      await click(page, "pause");
      assertClose(await costs(page), SLOW.costs, 1e-9);
      await click(page, "reset");
      assert.deepEqual([await costs(page), await all(page, "test-accuracy")], [[], []]);
    });
  });
}

describe("Learn's features, settings and looks", needs(COURSE_SET), () => {
  const site = useSite("chromium");

  test("refuses bad settings by name, and stays finite at 0.5", async () => {
    const page = await site.open();
    for (const [name, bad, good] of [
      ["learning-rate", "-1", 0.5],
      ["iterations", "2.5", 2000],
    ]) {
      await fill(page, name, bad);
      await click(page, "train");
      assert.ok((await text(page, "run-problem")).includes(`not ${bad}`));
      assert.deepEqual(await costs(page), []);
      await fill(page, name, good);
    }
    await trainAtOnce(page);
    assert.ok((await costs(page)).every(Number.isFinite));
    assert.equal(await value(page, "train-accuracy"), 100);
  });

  test("the first screen downloads under 55 kB beside the trainer's wasm, and no figure", async (t) => {
    const paths = new Set(["/index.html"]);
    const note = ({ url }) => url.startsWith("/assets/") && paths.add(url);
    site.server.prependListener("request", note);
    t.after(() => site.server.off("request", note));
    const page = await site.open();
    const files = [...paths].filter((path) => !path.endsWith(".wasm"));
    const bytes = files.reduce(
      (sum, path) => sum + gzipSync(readFileSync(`dist${path}`)).length,
      0,
    );
    assert.ok(bytes < 55_000, `${bytes} bytes in ${files}`);
    assert.match([...paths].filter((path) => path.endsWith(".wasm")).join(), /^[^,]*trainer[^,]*$/);
    assert.deepEqual(await all(page, "idea"), []);

    await page.setViewport({ width: 1360, height: 2000 });
    await page.waitForSelector(id("idea"));
  });

  test("a run needs no timers or frames, which a hidden tab slows or stops", async () => {
    const page = await site.open();
    await page.$eval(id("train"), (button) => {
      for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"])
        window[name] = () => 0;
      button.click();
    });
    await page.waitForSelector(`${id("iteration")}[data-value="2000"]`);
    assertClose(await costs(page), REFERENCE.costs, 1e-9);
  });

  test("is accessible and fits, wide in light and narrow in dark", async () => {
    const page = await site.open();
    await trainAtOnce(page);
    await reachIdeas(page);
    for (const [width, scheme] of [
      [1360, "light"],
      [360, "dark"],
    ]) {
      await page.setViewport({ width, height: 800 });
      await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: scheme }]);
      await assertAccessible(page);
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
    }
  });
});

describe("Learn with no data beside the page", () => {
  const site = useSite("chromium", {
    mounts: { "/sub/path/data/": "missing", "/sub/path/": "dist" },
  });
  const open = (hash = "") => site.open(`sub/path/${hash}`);
  const problems = async (page) =>
    (await all(page, "problem")).map((problem) => problem.text).join();

  test("trains on the drawn set, and says what fast features lack", async () => {
    const page = await open();
    assert.equal(await setInUse(page), "drawn");
    await trainAtOnce(page);
    assertClose((await costs(page)).slice(0, 1), [Math.LN2], 1e-12);
    assert.ok((await value(page, "train-accuracy")) > (await value(page, "test-accuracy")));
    await page.click(`${id("learn-features")} [value="fast"]`);
    await click(page, "train");
    assert.match(await text(page, "run-problem"), /npm start/);
  });

  test(
    "takes the two files, remembers them, and forgets them when asked",
    needs(TRAIN),
    async () => {
      const page = await open();
      await trainAtOnce(page);
      await upload(page, "photo-input", [TEST, TRAIN]);
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
      await page.reload();
      await idle(page);
      await trainAtOnce(page);
      assertClose(await costs(page), REFERENCE.costs, 1e-9);
      await click(page, "forget-data");
      assert.equal(await setInUse(page), "drawn");
    },
  );

  test("names the cause for a cut, wrong or lone file", needs(TRAIN), async () => {
    const page = await open();
    const folder = mkdtempSync(join(tmpdir(), "whisker-"));
    writeFileSync(join(folder, "cut.h5"), readFileSync(TRAIN).subarray(0, 1e6));
    writeFileSync(join(folder, "page.h5"), "<!doctype html><title>Not found</title>");
    for (const [path, cause] of [
      [
        join(folder, "cut.h5"),
        /^cut\.h5: The file is cut short or damaged\. Download or copy it again\./,
      ],
      [join(folder, "page.h5"), /not an HDF5/],
      [shared("data/imports/test_signs.h5"), /6 classes/],
      [TRAIN, /only the training photos/],
    ]) {
      await upload(page, "photo-input", [path]);
      assert.match(await problems(page), cause);
      assert.equal(await setInUse(page), "drawn");
    }
    await upload(page, "data-input", [TEST]);
    assert.deepEqual([await setInUse(page), await problems(page)], ["course", ""]);
  });
});
