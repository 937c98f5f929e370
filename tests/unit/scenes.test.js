// Ordinary projects on which a model can be simply wrong, through the library.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { train } from "../../pkg/node.js";
import { bmpOf, folderOf } from "../support/archives.js";
import { labelledPhotosIn } from "../support/cases.js";
import { needs, shared } from "../support/data.js";
import { runPython } from "../support/export.js";
import { weightsFile } from "../support/photos.js";
import { randomFrom } from "../support/random.js";

const trainOn = async (name, features = "fast") =>
  train(await labelledPhotosIn(shared("cases", `${name}.zip`)), {
    features,
    weights: "data/weights",
  });

const pathsIn = (folder, count) =>
  readdirSync(shared(folder))
    .sort()
    .slice(0, count)
    .map((name) => join(shared(folder), name));

const answersOf = (model, paths) =>
  Promise.all(paths.map((path) => model.classifyPhoto(readFileSync(path))));

describe("the model", needs(shared("cases"), weightsFile("fast"), weightsFile("sharp")), () => {
  for (const [name, floor, photos] of [
    ["off-centre", 0.85, 70],
    ["left-and-right", 0.8, 50],
  ]) {
    test(`is right about ${name}`, async () => {
      const { heldOut } = (await trainOn(`scenes/${name}`, "auto")).report;
      assert.equal(heldOut.photos, photos);
      assert.ok(heldOut.accuracy.value >= floor, `${heldOut.accuracy.value}`);
    });
  }

  test("tells two faces apart in the same scenes", async () => {
    const { model } = await trainOn("scenes/same-scene");
    const paths = pathsIn("cases/scenes/same-scene-new-frames");
    const answers = await answersOf(model, paths);
    assert.ok(answers.filter(({ label }, at) => paths[at].includes(`${label}__`)).length >= 15);
  });

  test("is not sure of strangers, blank frames and noise, despite a stray, in the export too", async () => {
    const { model, report } = await trainOn("reports/one-stray", "auto");
    const random = randomFrom(1);
    const fills = [() => 0, () => 128, () => 255, () => 256 * random()];
    const blanks = fills.map((fill, at) => [
      `${at}.bmp`,
      bmpOf(224, Buffer.alloc(224 * 224 * 3).map(fill)),
    ]);
    const folder = folderOf([["model.onnx", model.toOnnx()], ...blanks]);
    const paths = [
      ...["cats_dogs/test/cats", "trashnet/test/metal"].flatMap((at) =>
        pathsIn(`data/photos/${at}`, 20),
      ),
      ...blanks.map(([name]) => join(folder, name)),
      ...pathsIn("data/photos/flowers/test/roses", 10),
    ];
    const answers = await answersOf(model, paths);
    const unsure = (start, end) =>
      answers.slice(start, end).filter((answer) => answer.unsure).length;
    assert.ok(unsure(0, 40) >= 34, `${unsure(0, 40)} of 40 strangers`);
    assert.equal(unsure(40, 44), 4);
    assert.ok(unsure(44) <= 2, `${unsure(44)} of 10 roses`);

    const everyThird = (all) => all.filter((_, at) => at % 3 === 0);
    const exported = await runPython(folder, ONNX_RUNTIME, everyThird(paths));
    const gaps = everyThird(answers).map(({ probabilities, unsure }, at) => {
      assert.equal(exported[at].unsure, unsure);
      return Math.abs(exported[at].first - probabilities[0]);
    });
    const meanGap = gaps.reduce((sum, gap) => sum + gap) / gaps.length;
    assert.ok(meanGap <= 0.01, `${meanGap} on ${report.settings.kinds}`);
  });
});

const ONNX_RUNTIME = [
  "import json, sys, numpy as np, onnxruntime as ort",
  "from PIL import Image",
  "session = ort.InferenceSession('model.onnx')",
  "run = lambda path: session.run(None, {'image': np.asarray(Image.open(path).convert('RGB'))})",
  "print(json.dumps([dict(first=p[0].item(), unsure=u.item()) for p, u in map(run, sys.argv[1:])]))",
];
