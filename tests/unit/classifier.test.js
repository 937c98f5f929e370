import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  Classifier,
  ExamplesBuilder,
  Extractor,
  featureInfo,
  initSync,
  Picture,
} from "../../pkg/whisker-vision.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import { fileOf } from "../support/archives.js";
import { needs, shared } from "../support/data.js";
import { weightsFile } from "../support/photos.js";
import { randomFrom } from "../support/random.js";

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
const python = await ensurePython();

/** Gives a function that draws a photo of a class. Classes overlap, and features go together. */
function source(kind, signal) {
  const { length } = featureInfo(kind);
  const random = randomFrom(1);
  const noise = () => Float32Array.from({ length }, () => random() - 0.5);
  const [sizes, factors, centres] = [noise(), [noise(), noise(), noise()], []];
  return (label) => {
    centres[label] ??= noise();
    const [factor, amount] = [factors[Math.floor(random() * 3)], random()];
    const photo = new Float32Array(length);
    for (let at = 0; at < length; at++) {
      photo[at] =
        (sizes[at] + 0.6) * (random() + signal * centres[label][at] + amount * factor[at]) -
        sizes[at] / 2;
    }
    return photo;
  };
}

const factsOf = (count) =>
  Array.from({ length: count }, (_, index) => ({ id: `${index}`, path: "", heldOut: false }));

const labelling = (labels) => ({
  classes: [...new Set(labels)].map(String),
  labels: labels.map((label) => ({ class: label })),
});

function examplesOf(kind, count, photoAt) {
  const builder = new ExamplesBuilder([kind], factsOf(count));
  const random = randomFrom(2);
  for (const index of builder.order()) {
    const picture = new Picture(
      8,
      8,
      Uint8Array.from({ length: 192 }, () => random() * 256),
    );
    builder.push([photoAt(index)], picture.fingerprint());
    picture.free();
  }
  return builder.finish();
}

function assertAgrees(t, kind, photos, labels, queries) {
  const examples = examplesOf(kind, photos.length, (index) => photos[index]);
  const { model, report } = examples.train(labelling(labels));
  examples.free();
  const bytes = [...photos, ...queries].map(({ buffer }) => Buffer.from(buffer));
  const job = {
    lengths: featureInfo(kind).parts.map(({ length }) => length),
    labels,
    features: fileOf("features", Buffer.concat(bytes)),
    settings: report.settings,
    groups: [...new Set(labels)].map((label) => labels.filter((each) => each === label).length),
  };
  const script = ["tests/support/softmax.py", fileOf("job.json", JSON.stringify(job))];
  const expected = JSON.parse(
    execFileSync(python, script, { env: { OMP_NUM_THREADS: "1" } }),
  ).flat();
  const classifier = Classifier.fromBytes(model);
  const found = queries.flatMap((query) => classifier.answer([query]).probabilities);
  const worst = Math.max(...found.map((value, at) => Math.abs(value - expected[at])));
  t.diagnostic(`largest difference ${worst.toExponential(1)}`);
  assert.ok(
    expected.some((value) => value > 0.2 && value < 0.8),
    "some answers are close calls",
  );
  assert.ok(worst < 1e-3, `differs by ${worst}`);
}

const labelsOf = (sizes) => sizes.flatMap((size, label) => Array(size).fill(label));

for (const [title, kind, sizes] of [
  ["fewer photos than features, in unequal classes", "fast", [60, 7, 33, 21]],
  ["more photos than features, in many classes", "sharp", Array(26).fill(60)],
  ["two classes", "pixels", [25, 14]],
  ["too few photos to calibrate by", "fast", [2, 1, 3]],
]) {
  test(`agrees with scikit-learn on ${title}`, (t) => {
    const draw = source(kind, 0.1);
    const labels = labelsOf(sizes);
    assertAgrees(t, kind, labels.map(draw), labels, labelsOf(sizes.map(() => 15)).map(draw));
  });
}

const BEANS = shared("data/photos/beans/train");
const SQUARES = `
import pathlib, sys
from PIL import Image
for path in sorted(pathlib.Path(sys.argv[1]).glob("*/*")):
    sys.stdout.buffer.write(Image.open(path).convert("RGB").resize((224, 224)).tobytes())`;

test("agrees with scikit-learn on real photos", needs(BEANS, weightsFile("fast")), (t) => {
  const squares = execFileSync(python, ["-c", SQUARES, BEANS], { maxBuffer: 2 ** 26 });
  const extractor = new Extractor("fast", readFileSync(weightsFile("fast")));
  const size = 224 * 224 * 3;
  const labels = labelsOf([50, 50, 50]);
  const photos = labels.map((_, at) =>
    extractor.extract(squares.subarray(at * size, (at + 1) * size)),
  );
  const trains = (_, at) => at % 5 > 0;
  const queries = photos.filter((_, at) => !trains(_, at));
  assertAgrees(t, "fast", photos.filter(trains), labels.filter(trains), queries);
});

test("a model on very many photos, whose features are reduced, takes them whole", () => {
  const [count, classes] = [4_100, 6];
  const draw = source("sharp", 0.8);
  const labels = Uint32Array.from({ length: count }, (_, index) => index % classes);
  const examples = examplesOf("sharp", count, (index) => draw(labels[index]));
  const classifier = Classifier.fromBytes(examples.draft(labelling([...labels])));
  const answers = Array.from(labels.subarray(0, 200), (label) => classifier.answer([draw(label)]));
  assert.deepEqual(
    answers.map(({ label }) => label),
    [...labels.subarray(0, 200)],
  );
});

test("refusals arrive as errors with a kind", () => {
  const refusal = (kind, message) => ({ name: "WhiskerError", kind, message });
  assert.throws(() => new ExamplesBuilder(["blurry"], factsOf(2)), refusal("BadArgument", /kind/));
  assert.throws(
    () => new ExamplesBuilder(["fast"], factsOf(60_000)),
    refusal("TooManyPhotos", /60000/),
  );
  assert.throws(() => Classifier.fromBytes(new Uint8Array(9)), refusal("NotAClassifier", /not/));
  const examples = examplesOf("sharp", 2, source("sharp", 1));
  assert.throws(() => examples.train(labelling([0, 0])), refusal("TooFewClasses", /has 1/));
  for (const wrong of [1.7, Number.NaN]) {
    const labels = [{ class: 0 }, { class: wrong }];
    assert.throws(
      () => examples.train({ classes: ["a", "b"], labels }),
      refusal("BadArgument", /labelling/),
    );
  }
});
