// What most people do, in Safari's engine. The other files try the same in Chromium and Firefox.
import assert from "node:assert/strict";
import { test } from "node:test";
import { needs } from "../support/data.js";
import { all, inEngines, upload } from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import { PHOTO, trainAtOnce, value } from "./learn-page.js";

function mainFlows(site) {
  test("Learn trains and answers", needs(weightsFile("fast")), async () => {
    const page = await site.open("#learn");
    await trainAtOnce(page);
    assert.ok((await value(page, "train-accuracy")) > 0.9);
    await upload(page, "photo-input", [PHOTO]);
    assert.deepEqual(
      (await all(page, "answer")).map(({ features }) => features),
      ["pixels", "fast"],
    );
  });
}

inEngines("the main flows", mainFlows, { engines: ["webkit"] });
