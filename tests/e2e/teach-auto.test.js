import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { fileOf, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { all, assertAccessible, click, id, idle, text, useSite } from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { intercept, weightsFile } from "../support/photos.js";
import { downloaded, importFile, press, reload } from "../support/teach.js";
import { stage, taught } from "../support/teach-model.js";

const SHARP = /weights\/sharp-/;
/** Too few photos to show that the first model leaves nothing to improve. */
const FEW = zipOf(patternFolders(["cat", "dog"], 3));

const auto = async (page) => (await all(page, "auto"))[0];

describe("auto", needs(weightsFile("fast"), weightsFile("sharp")), () => {
  const site = useSite("chromium");

  async function openWatching(prepare) {
    const fetched = [];
    const page = await site.open("#teach", async (opening) => {
      opening.on("request", (request) => SHARP.test(request.url()) && fetched.push(request.url()));
      await prepare?.(opening);
    });
    return { page, fetched };
  }

  test("is the default, and fetches nothing more where fast makes no mistakes", async () => {
    const { page, fetched } = await openWatching();
    assert.equal(await page.$eval(id("features"), (select) => select.value), "auto");
    await click(page, "example");
    assert.equal((await all(page, "accuracy"))[0].value, "100");
    const { state, kinds } = await auto(page);
    assert.deepEqual([state, kinds, fetched], ["done", "fast", []]);
  });

  test("answers from fast while it tries sharp, and can be stopped and resumed", async (t) => {
    const held = [];
    const restore = intercept(site.server, SHARP, (_, response) => held.push(response));
    t.after(restore);
    const { page } = await openWatching();
    await (await page.$(id("import-input"))).uploadFile(fileOf("few.zip", FEW));
    await page.waitForSelector(`body:has(${id("auto")}[data-state="trying"]) ${id("cancel")}`);
    assert.equal(await stage(page), "ready");
    assert.equal((await all(page, "status"))[0].state, "busy");
    assert.ok((await downloaded(page, "export-onnx")).bytes.length < 4e6);
    await assertAccessible(page);

    await press(page, id("cancel"));
    await idle(page);
    assert.deepEqual([(await auto(page)).state, await stage(page)], ["stopped", "ready"]);

    restore();
    for (const response of held) response.destroy();
    await click(page, "try-sharp");
    assert.equal((await auto(page)).state, "done");
    assert.match(await text(page, "auto"), /both networks|did not clearly help/);
  });

  test("stays with fast where the browser saves data", async () => {
    const savingData = (page) =>
      page.evaluateOnNewDocument(() =>
        Object.defineProperty(navigator, "connection", { value: { saveData: true } }),
      );
    const { page, fetched } = await openWatching(savingData);
    await importFile(page, "few.zip", FEW);
    assert.deepEqual(
      [(await auto(page)).state, await stage(page), fetched],
      ["save-data", "ready", []],
    );
  });

  test("stays with fast where the site lacks sharp", async (t) => {
    t.after(intercept(site.server, SHARP, (_, response) => response.writeHead(404).end()));
    const { page } = await openWatching();
    await importFile(page, "few.zip", FEW);
    assert.deepEqual([(await auto(page)).state, await stage(page)], ["failed", "ready"]);
    assert.match(await text(page, "auto"), /not on this site/);
  });
});

describe("asking for an accuracy", () => {
  const site = useSite("chromium");

  test("raises the threshold, which is saved and goes into the export", async () => {
    const wrong = [50, 51, 52].map((seed) => [`dog/wrong-${seed}.bmp`, pattern(0, seed)]);
    const page = await taught(site, [...patternFolders(["cat", "dog", "fox"], 8), ...wrong]);
    const coverage = async () => (await all(page, "coverage"))[0];
    assert.equal(Number((await coverage()).threshold).toFixed(2), "0.40");
    await page.select(id("wanted-accuracy"), "99");
    await idle(page);
    const { threshold, answered } = await coverage();
    assert.ok(threshold > 0.9 && answered < 1, `${threshold} answers ${answered}`);

    await reload(page);
    assert.equal((await coverage()).threshold, threshold);
    const { bytes } = await downloaded(page, "export-onnx");
    const stated = /threshold..([\d.]+)/s.exec(bytes.subarray(-200).toString("latin1"))[1];
    assert.equal(Math.fround(stated), Number(threshold));
  });
});
