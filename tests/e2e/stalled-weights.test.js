import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { classFolders, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { all, click, id, text, useSite } from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import { intercept } from "../support/server.js";
import { answersFor, chooseFeatures, importFile } from "../support/teach.js";
import { PHOTO } from "./learn-page.js";

describe("weights that stall after 1 MB", needs(weightsFile("fast")), () => {
  const site = useSite("chromium");

  const stall = () =>
    intercept(site.server, /weights/, (_, response) => {
      const weights = readFileSync(weightsFile("fast"));
      response.writeHead(200, { "content-length": weights.length }).write(weights.subarray(0, 1e6));
    });

  test("do not hold back the pixel model's answer", async (t) => {
    t.after(stall());
    const page = await site.open("#learn");
    await (await page.$(id("photo-input"))).uploadFile(PHOTO);
    await page.waitForSelector(`${id("answer")}[data-features="pixels"]`);
    assert.equal((await all(page, "status"))[0].state, "busy");
  });

  test("end in a message, and Try again gets them", async (t) => {
    const page = await site.open("#teach");
    await chooseFeatures(page, "pixels");
    await importFile(page, "pets.zip", zipOf(classFolders(["red", "blue"], 3)));
    const restore = stall();
    t.after(restore);
    // The wait for more bytes is cut from twelve seconds to one.
    await page.evaluate(() => {
      const wait = setTimeout;
      window.setTimeout = (action, delay, ...rest) =>
        wait(action, delay === 12_000 && !window.isPatient ? 1000 : delay, ...rest);
    });
    await chooseFeatures(page, "fast");
    assert.match(await text(page, "feature-problem"), /did not finish downloading/);

    restore();
    await page.evaluate("window.isPatient = true");
    await click(page, "resume");
    assert.deepEqual(await all(page, "feature-problem"), []);
    assert.deepEqual(
      (await answersFor(page)).map(([label]) => label),
      ["red", "blue"],
    );
  });
});
