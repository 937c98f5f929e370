// The public library in Node. tests/e2e/package.test.js has it in pages.
import assert from "node:assert/strict";
import { test } from "node:test";
import init, { Dataset, loadModel, Trainer, train } from "../../pkg/node.js";
import { pattern } from "../support/patterns.js";

const examplesOf = (labels, count = 6) =>
  labels.flatMap((label, look) =>
    Array.from({ length: count }, (_, seed) => ({ photo: pattern(look, seed), label })),
  );
const PIXELS = { features: "pixels" };

test("trains with progress, and its export answers the same from any kind of contents", async () => {
  const progress = [];
  const onProgress = ({ stage, done, total }) => progress.push(`${stage} ${done}/${total}`);
  const { model, report } = await train(examplesOf(["고양이", 0]), { ...PIXELS, onProgress });
  assert.deepEqual(
    [model.labels, report.labels],
    [
      ["고양이", "0"],
      ["고양이", "0"],
    ],
  );
  assert.deepEqual(progress, [
    ...Array.from({ length: 13 }, (_, done) => `photos ${done}/12`),
    "training 12/12",
  ]);

  const photo = pattern(1, 99);
  const answer = await model.classifyPhoto(photo);
  assert.equal(answer.label, "0");
  const forms = (bytes) => [
    new DataView(new Uint8Array([7, ...bytes, 7]).buffer, 1, bytes.length),
    new Uint8Array(bytes).buffer,
    new Blob([bytes]),
    new Response(bytes),
  ];
  for (const [index, file] of forms(model.toOnnx()).entries())
    assert.deepEqual(await (await loadModel(file)).classifyPhoto(forms(photo)[index]), answer);
});

test("a bad photo is named, and stops the training unless the program takes the problem", async () => {
  const examples = [...examplesOf(["a", "b"]), { photo: new File(["text"], "x.jpg"), label: "a" }];
  await assert.rejects(train(examples, PIXELS), {
    kind: "NotAPhoto",
    message: /Example 12, x\.jpg/,
  });
  const problems = [];
  const onProblem = ({ kind }, index) => problems.push([kind, index]);
  const { report } = await train(examples, { ...PIXELS, onProblem });
  assert.deepEqual([problems, report.photos.length], [[["NotAPhoto", 12]], 12]);
});

test("refuses what is not a label, a photo or a choice", async () => {
  const [{ photo }] = examplesOf(["a"]);
  for (const label of [1.7, Number.NaN, " ", undefined, {}])
    await assert.rejects(train([{ photo, label }], PIXELS), { kind: "BadArgument" });
  for (const photo of ["cat.jpg", undefined, {}])
    await assert.rejects(train([{ photo, label: "a" }, ...examplesOf(["b"])], PIXELS), {
      kind: "BadArgument",
    });
  await assert.rejects(train(examplesOf(["a", "b"]), { features: "best" }), {
    kind: "BadArgument",
  });
  for (const examples of [[], examplesOf(["a"])])
    await assert.rejects(train(examples, PIXELS), { kind: "TooFewClasses" });
});

test("can be cancelled at either stage", async () => {
  for (const when of ["photos", "training"]) {
    const controller = new AbortController();
    const onProgress = ({ stage, done }) => stage === when && done && controller.abort();
    const options = { ...PIXELS, onProgress, signal: controller.signal };
    await assert.rejects(train(examplesOf(["a", "b"]), options), { name: "AbortError" });
  }
});

test("a freed object's error has a kind, and a photo on its way still gets its answer", async () => {
  const { model } = await train(examplesOf(["a", "b"]), PIXELS);
  const pending = model.classifyPhoto(pattern(0, 99));
  model.free();
  assert.equal((await pending).label, "a");
  await assert.rejects(model.classifyPhoto(pattern(0, 99)), { kind: "Freed" });
  assert.throws(() => model.toOnnx(), { kind: "Freed" });

  await init();
  const data = Dataset.drawn();
  data.free();
  assert.throws(() => data.classes, { kind: "Freed" });
  assert.throws(() => new Trainer(data, {}), { kind: "Freed" });
});
