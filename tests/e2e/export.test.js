import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { describe, test } from "node:test";
import { ensurePython } from "../../scripts/setup/python.ts";
import { newFolder, zipOf } from "../support/archives.js";
import { assertClose } from "../support/close.js";
import { needs, shared } from "../support/data.js";
import { browserAnswers, pythonAnswers, runPython, takeExport } from "../support/export.js";
import {
  all,
  assertAccessible,
  click,
  fill,
  id,
  idle,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import { chooseFeatures, downloaded, importFile } from "../support/teach.js";

const shapes = newFolder();
execFileSync(await ensurePython(), ["tests/support/draw_shapes.py", shapes]);
const filesIn = (...folder) =>
  readdirSync(join(...folder))
    .sort()
    .map((name) => join(...folder, name));

const SIDES = { pixels: "64", fast: "224", sharp: "196" };
const NAMES = ["2", '고양이 "$&"', "=1+1"];
const SHAPES = NAMES.map((name, kind) => [name, filesIn(shapes, "train", `${kind}`)]);
const weightsFor = (kind) => (kind === "pixels" ? [] : [weightsFile(kind)]);

/** A page that has learnt `classes`, a list of `[name, paths]`. */
async function taught(site, kind, classes) {
  const page = await site.open("#teach");
  await chooseFeatures(page, kind);
  const files = classes.flatMap(([name, paths]) =>
    paths.map((path) => [`${name}/${basename(path)}`, readFileSync(path)]),
  );
  await importFile(page, "classes.zip", zipOf(files));
  return page;
}

async function visit(page, hash, testId) {
  await page.evaluate(`location.hash = "${hash}"`);
  await page.waitForSelector(id(testId));
  await idle(page);
}

/** Use answers from the file itself, as an export does, and Teach from its stored copy. */
async function pageAnswers(page, paths, view = "use") {
  if (view === "use") await visit(page, "use/project", "player");
  await upload(page, "photo-input", paths);
  const answers = await all(page, "answer");
  await visit(page, "teach", "pile");
  return paths.map((path) => answers.find(({ file }) => file === basename(path)));
}

const verdicts = (answers) => answers.map(({ label, unsure }) => `${label} ${unsure}`);
const sureness = (answers) =>
  answers.map(({ probability, probabilities }) =>
    Number(probability ?? Math.max(...probabilities)),
  );
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function meanDifference(found, expected) {
  const theirs = sureness(expected);
  return mean(sureness(found).map((value, at) => Math.abs(value - theirs[at])));
}

describe("the export of a taught model", () => {
  const site = useSite("chromium");

  for (const [kind, side] of Object.entries(SIDES)) {
    test(
      `on ${kind} agrees with the page in each snippet`,
      needs(...weightsFor(kind)),
      async () => {
        const page = await taught(site, kind, SHAPES);
        const exact = filesIn(shapes, side);
        const paths = [...exact, ...filesIn(shapes, "any")];
        const shown = await pageAnswers(page, paths);
        if (kind !== "pixels")
          assert.deepEqual(new Set(shown.map(({ unsure }) => unsure)), new Set(["true", "false"]));

        const taken = await takeExport(page);
        for (const answers of [
          await pythonAnswers(taken, paths),
          await browserAnswers(site.browser, taken, "web", paths),
          await browserAnswers(site.browser, taken, "library", paths),
        ]) {
          assert.deepEqual(verdicts(answers), verdicts(shown));
          const atModelSize = (all) => sureness(all.slice(0, exact.length));
          // Whisker runs fast in 16-bit integers and sharp in 8, and ONNX Runtime runs both in floats.
          if (kind !== "sharp") assertClose(atModelSize(answers), atModelSize(shown), 1e-3);
          const difference = meanDifference(answers.slice(exact.length), shown.slice(exact.length));
          assert.ok(difference <= 0.01, `the probabilities differ by ${difference}`);
        }
      },
    );
  }

  const flowers = shared("data/photos/flowers");
  test("agrees with the page on real photos", needs(flowers, weightsFile("fast")), async (t) => {
    const classes = filesIn(flowers, "train").map((at) => [basename(at), filesIn(at).slice(0, 10)]);
    const page = await taught(site, "fast", classes);
    const paths = filesIn(flowers, "test").flatMap((folder) => filesIn(folder).slice(0, 20));
    const shown = await pageAnswers(page, paths, "teach");
    const answers = await pythonAnswers(await takeExport(page), paths);
    const matching = mean(answers.map(({ label }, at) => Number(label === shown[at].label)));
    const difference = meanDifference(answers, shown);
    t.diagnostic(`${paths.length} photos: ${matching} match, and differ by ${difference}`);
    assert.ok(matching >= 0.99 && difference <= 0.01);
  });

  test("has an accessible guide, and waits for a model", async () => {
    const empty = await site.open("#teach");
    assert.ok(await empty.$(`${id("export-onnx")}:disabled`));
    const page = await taught(site, "pixels", SHAPES);
    await click(page, "export-guide");
    assert.match(await text(page, "snippet"), /onnxruntime/);
    await assertAccessible(page);
  });
});

describe("the export of the Learn model", () => {
  const site = useSite("chromium");

  /** What a trained page exports, and the chance of "cat" that it shows for each photo. */
  async function learnt(kind, paths) {
    const page = await site.open("#learn");
    await click(page, `${id("learn-features")} [value="${kind}"]`);
    await fill(page, "iterations", 100);
    await click(page, "train");
    await upload(page, "photo-input", paths);
    const shown = (await all(page, "answer")).filter(({ features }) => features === kind);
    const answers = paths.map((path) => shown.find(({ file }) => file === basename(path)));
    const taken = await takeExport(page, ["export-onnx", "export-npz"]);
    return { taken, answers, chances: answers.map(({ probability }) => Number(probability)) };
  }

  for (const kind of ["pixels", "fast"]) {
    test(`on ${kind} agrees with the page`, needs(...weightsFor(kind)), async () => {
      const paths = filesIn(shapes, SIDES[kind]);
      const { taken, answers, chances } = await learnt(kind, paths);
      const found = await pythonAnswers(taken, paths);
      assert.deepEqual(
        verdicts(found),
        answers.map(({ label }) => `${label} false`),
      );
      assertClose(
        found.map(({ probabilities }) => probabilities[1]),
        chances,
        1e-3,
      );
      if (kind !== "pixels") return;

      const inNumPy = await runPython(
        taken.folder,
        [
          taken.snippets.numpy,
          "import sys; from PIL import Image",
          "x = np.array([np.ravel(Image.open(path)) for path in sys.argv[1:]]).T / 255",
          "print((1 / (1 + np.exp(-(w.T @ x + b))))[0].tolist())",
        ],
        paths,
      );
      assertClose(inNumPy, chances, 1e-6);
    });
  }
});

describe("the export in Firefox", () => {
  const site = useSite("firefox");

  test("downloads at one click and runs", async () => {
    const page = await taught(site, "pixels", SHAPES);
    const paths = filesIn(shapes, "64");
    const shown = await pageAnswers(page, paths);
    assert.match((await downloaded(page, "export-onnx")).name, /^[\w-]+\.onnx$/);
    await idle(page);
    const answers = await browserAnswers(site.browser, await takeExport(page), "library", paths);
    assert.deepEqual(verdicts(answers), verdicts(shown));
    assertClose(sureness(answers), sureness(shown), 1e-3);
  });
});
