import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import networks from "../../data/networks.json" with { type: "json" };
import { trainCatModel } from "../../scripts/train-cat-model.ts";
import { COURSE_SET, needs } from "../support/data.js";
import { weightsFile } from "../support/photos.js";

const committed = (kind) => JSON.parse(readFileSync(`data/models/cat-${kind}.json`, "utf8"));

async function retrainAndCompare(kind) {
  const { model, ...accuracies } = await trainCatModel(kind);
  const { w, b, ...about } = committed(kind);
  assert.deepEqual({ ...model, w: model.w.length, b }, { ...about, w: w.length, b });
  const differences = [model.b - b, ...w.map((weight, at) => weight - model.w[at])];
  assert.ok(Math.max(...differences.map(Math.abs)) < 1e-5);
  return accuracies;
}

test("the built-in pixel model is the reference run", needs(COURSE_SET), async () => {
  const { trainAccuracy, testAccuracy } = await retrainAndCompare("pixels");
  assert.ok(Math.abs(trainAccuracy - 99.04306220095694) < 1e-9);
  assert.equal(testAccuracy, 70);
});

test(
  "the built-in fast model is what training gives",
  needs(COURSE_SET, weightsFile("fast")),
  async () => {
    assert.ok((await retrainAndCompare("fast")).testAccuracy >= 96);
  },
);

test("the built-in fast model was trained on the features that the page computes", () => {
  assert.equal(committed("fast").features, networks.fast.served.version);
});
