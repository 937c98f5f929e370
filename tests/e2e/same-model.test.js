// The same photos give the same model from every interface.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { loadModel, train } from "../../pkg/node.js";
import { folderOf } from "../support/archives.js";
import { assertClose } from "../support/close.js";
import { whisker } from "../support/command.js";
import { needs } from "../support/data.js";
import { idle, useSite } from "../support/page.js";
import { pattern, patternFolders } from "../support/patterns.js";
import { weightsFile } from "../support/photos.js";
import { downloaded } from "../support/teach.js";
import { taught } from "../support/teach-model.js";
import { id } from "../support/test-id.js";

const NAMES = ["a", "b", "c"];
const PHOTOS = patternFolders(NAMES, 8);
/** Those of a fourth look are of no class, so their probabilities are far from 0 and 1. */
const PROBES = [0, 1, 2, 3].flatMap((look) => [100, 101].map((seed) => pattern(look, seed)));

async function probabilitiesOf(file) {
  const model = await loadModel(file);
  const answers = await Promise.all(PROBES.map((photo) => model.classifyPhoto(photo)));
  const places = NAMES.map((name) => model.labels.indexOf(name));
  return answers.flatMap(({ probabilities }) => places.map((place) => probabilities[place]));
}

describe("the same photos", () => {
  const site = useSite("chromium");

  test(
    "give one model from the page, the library, the command and the crate",
    needs(weightsFile("fast")),
    async () => {
      const page = await taught(site, PHOTOS);
      await page.select(id("features"), "fast");
      await idle(page);
      const expected = await probabilitiesOf((await downloaded(page, "export-onnx")).bytes);
      assert.ok(expected.some((probability) => probability > 0.1 && probability < 0.9));

      const cwd = folderOf(PHOTOS.map(([path, bytes]) => [`photos/${path}`, bytes]));
      writeFileSync(join(cwd, "project.zip"), (await downloaded(page, "save-project")).bytes);
      async function byCommand(...args) {
        const { status, stderr } = await whisker(cwd, ["train", ...args, "--out", "model.onnx"]);
        assert.equal(status, 0, stderr);
        return readFileSync(join(cwd, "model.onnx"));
      }
      const byCrate = join(cwd, "crate.onnx");
      const example = ["run", "--quiet", "--example", "folder_to_model", "--"];
      execFileSync("cargo", [...example, join(cwd, "photos"), byCrate, weightsFile("fast")]);
      const examples = PHOTOS.map(([path, photo]) => ({ photo, label: path[0] })).reverse();
      for (const file of [
        (await train(examples, { features: "fast" })).model.toOnnx(),
        await byCommand("photos", "--features", "fast"),
        await byCommand("project.zip"),
        readFileSync(byCrate),
      ])
        assertClose(await probabilitiesOf(file), expected, 1e-3);
    },
  );
});
