// What most people do, in Safari's engine. The other files try the same in Chromium and Firefox.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadModel } from "../../pkg/node.js";
import { classFolders, fileOf, zipOf } from "../support/archives.js";
import { needs, shared } from "../support/data.js";
import { all, click, id, inEngines, upload } from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import {
  answersFor,
  chooseFeatures,
  classCounts,
  downloaded,
  importFile,
  reload,
} from "../support/teach.js";
import { PHOTO, trainAtOnce, value } from "./learn-page.js";

const HEIC = shared("data/formats/heic/samplefilehub.heif");
const FAST = weightsFile("fast");

/** Today's WebKit, without the most tempting of what it has gained since Safari 16.4. */
const asOldSafari = (page) =>
  page.evaluateOnNewDocument(`delete Promise.withResolvers; delete AbortSignal.any;
    delete Map.groupBy; delete Object.groupBy; delete Array.fromAsync; delete URL.canParse;
    delete Blob.prototype.bytes; delete ReadableStream.prototype[Symbol.asyncIterator];
    for (const name of ["map", "filter", "flatMap", "some", "every", "find", "reduce", "forEach", "toArray"])
      delete Iterator.prototype[name];`);

function mainFlows(site) {
  test("Learn trains and answers", needs(FAST), async () => {
    const page = await site.open("#learn", asOldSafari);
    await trainAtOnce(page);
    assert.ok((await value(page, "train-accuracy")) > 90);
    await upload(page, "photo-input", [PHOTO]);
    assert.deepEqual(
      (await all(page, "answer")).map(({ features }) => features),
      ["pixels", "fast"],
    );
  });

  test("Teach starts from the example and judges it", needs(FAST), async () => {
    const page = await site.open("#teach", asOldSafari);
    await chooseFeatures(page, "fast");
    await click(page, "example");
    assert.deepEqual(
      await classCounts(page),
      ["cat", "dog", "fish", "flower"].map((name) => [name, 20]),
    );
    assert.ok((await value(page, "accuracy")) > 85);
  });

  test("Teach imports a zip, sorts, exports, and has it all after a reload", async () => {
    const page = await site.open("#teach", asOldSafari);
    await chooseFeatures(page, "pixels");
    await importFile(page, "colours.zip", zipOf(classFolders(["red", "tan"], 6)));
    const answers = await answersFor(page);
    assert.deepEqual(
      answers.map(([label]) => label),
      ["red", "tan"],
    );
    assert.match(`${(await downloaded(page, "export-csv")).bytes}`, /new-1\.bmp,tan,/);

    const model = await loadModel((await downloaded(page, "export-onnx")).bytes);
    assert.deepEqual(model.labels, ["red", "tan"]);
    model.free();

    await reload(page);
    assert.deepEqual(await classCounts(page), [
      ["red", 6],
      ["tan", 6],
    ]);
    assert.deepEqual(await answersFor(page), answers);
  });
}

inEngines("the main flows", mainFlows, { engines: ["webkit"] });

inEngines(
  "with the service worker active",
  (site) => {
    test("every one of twenty HEIC photos is read", needs(HEIC, FAST), async () => {
      const page = await site.open("#learn");
      await page.waitForSelector(`${id("offline")}[data-state="ready"]`);
      await reload(page);
      const photos = Array.from({ length: 20 }, (_, at) =>
        fileOf(`${at}.heic`, readFileSync(HEIC)),
      );
      await upload(page, "photo-input", photos);
      assert.deepEqual(await all(page, "problem"), []);
      assert.equal(new Set((await all(page, "answer")).map(({ file }) => file)).size, 20);
    });
  },
  { engines: ["webkit"], offline: true },
);
