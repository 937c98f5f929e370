// The report on projects that have fooled it, with the real network and the real wasm.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { crc32 } from "node:zlib";
import { mainScore, reportLines } from "../../library/text/report.ts";
import { Picture } from "../../pkg/whisker-vision.js";
import { labelledPhotosIn } from "../support/cases.js";
import { needs, shared } from "../support/data.js";
import { weightsFile } from "../support/photos.js";
import { measure, reportOn } from "../support/reports.ts";

async function reportOnZip(file) {
  const given = await labelledPhotosIn(file);
  const photos = given.map(({ photo, ...facts }) => ({ ...measure(photo), ...facts }));
  const report = reportOn(photos);
  const names = [...new Set(photos.map(({ label }) => label))];
  const text = reportLines(
    report,
    names,
    photos.map(({ path }) => path),
  ).join("\n");
  return { report, text, ...mainScore(report) };
}

const reportOnCase = (name) => reportOnZip(shared("cases", `${name}.zip`));

test("a fingerprint in wasm is the one that src/classifier/groups/tests.rs gets natively", () => {
  const level = (_, at) => (((at * at) >>> 0) % 65_521) % 251;
  const picture = new Picture(341, 256, Uint8Array.from({ length: 341 * 256 * 3 }, level));
  assert.equal(crc32(picture.fingerprint()), 1_618_385_792);
});

describe("the report", needs(shared("cases"), weightsFile("fast")), () => {
  for (const name of ["augmented", "augmented-renamed"]) {
    test(`finds nothing learned from meaningless labels in ${name}`, async () => {
      const { accuracy, groups, text } = await reportOnCase(`reports/${name}`);
      assert.equal(groups, 60);
      assert.ok(accuracy.low < 0.5 && 0.5 < accuracy.high, text);
      assert.match(text, /^It is no better than guessing/);
    });
  }

  for (const [name, testPhotos] of [
    ["drawings", 30],
    ["fixed-camera", 75],
  ]) {
    test(`judges ${name} by all of its test folder`, async () => {
      const { report, text } = await reportOnCase(`reports/${name}`);
      assert.deepEqual([report.copies, report.heldOut.photos], [[], testPhotos]);
      assert.ok(report.heldOut.accuracy.value > 0.85 && report.crossValidated.accuracy, text);
    });
  }

  test("counts the distinct photos of a mixed class", async () => {
    const { accuracy, photos, groups, text } = await reportOnCase("reports/mixed-other-class");
    assert.ok(groups > photos - 3 && accuracy.high - accuracy.low < 0.12, text);
  });

  test("keeps the figure of ten photos inside its interval, and asks for more", async () => {
    const { text, accuracy } = await reportOnCase("reports/all-right");
    assert.ok(accuracy.low < accuracy.value && accuracy.value <= accuracy.high, text);
    assert.match(text, /Next: Add more photos/);
    assert.doesNotMatch(text, /good model/);
  });

  test("makes one group of a scene that is under both labels", async () => {
    assert.equal((await reportOnCase("scenes/same-scene")).groups, 10);
  });

  test("will not judge by a real webcam project’s bursts", async () => {
    const { accuracy, text } = await reportOnZip(shared("data/imports/knife_scissor.tm"));
    assert.equal(accuracy, undefined);
    assert.match(text, /Too early to say.*more varied photos/s);
  });
});
