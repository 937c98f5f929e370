// Runs the Ray Data example of docs/export.md on one machine, and checks it against the library.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import networks from "../data/networks.json" with { type: "json" };
import { prepareWeights } from "../library/node/weights.ts";
import { ensurePython } from "./setup/python.ts";
import { announce, run } from "./setup/shell.ts";
import { buildSite } from "./setup/site.ts";

const PHOTOS = 200;
const SIDE = 224;

await buildSite();
await prepareWeights("data", "fast");
const python = await ensurePython("ray", "scripts/ray-requirements.txt");
const vision = await import("../pkg/whisker-vision.js");
vision.initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });

const folder = resolve("target/ray-trial");
const at = (...path: string[]) => join(folder, ...path);
rmSync(folder, { recursive: true, force: true });
mkdirSync(at("photos"), { recursive: true });

const { mainLength } = vision.featureInfo("fast");
const w = Float64Array.from({ length: mainLength }, (_, index) => Math.sin(index) / 10);
const weights = readFileSync(join("data/weights", networks.fast.served.file));
const onnx = vision.exportOnnx(vision.lessonClassifier("fast", w, 0), ["a", "b"], [weights]);
writeFileSync(at("model.onnx"), onnx);

const model = vision.ExportedModel.fromBytes(onnx);
const expected = Array.from({ length: PHOTOS }, (_, index) => {
  const data = new Uint8Array(SIDE * SIDE * 3).map((_, byte) => (byte * (index + 9)) >> 5);
  const file = at("photos", `${index}.ppm`);
  writeFileSync(file, Buffer.concat([Buffer.from(`P6 ${SIDE} ${SIDE} 255\n`), data]));
  return { file, answer: model.classify({ width: SIDE, height: SIDE, data }) };
});
writeFileSync(at("photos", "notes.txt"), "Not a photo.");

announce("Scoring on Ray");
const example = /```python\n(.*?)```/s.exec(readFileSync("docs/export.md", "utf8"));
writeFileSync(at("score.py"), example?.[1] ?? "");
// Without this file in its home, Ray asks cloud metadata services where it is running.
writeFileSync(at("ray_bootstrap_config.yaml"), "provider: { type: local }\n");
run(python, [at("score.py"), at("model.onnx"), at("photos"), at("scores")], {
  HOME: folder,
  RAY_ADDRESS: "local",
  RAY_USAGE_STATS_ENABLED: "0",
  // On any system, this keeps Ray on loopback.
  RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER: "0",
});

const rows = readdirSync(at("scores"))
  .flatMap((name) => readFileSync(at("scores", name), "utf8").split("\n"))
  .filter(Boolean)
  .map((line) => JSON.parse(line));
assert.equal(rows.length, PHOTOS + 1);
assert.equal(rows.filter(({ problem }) => problem).length, 1);
for (const { file, answer } of expected) {
  const { label, probability } = rows.find((row) => row.file === file);
  assert.ok(
    Math.abs(probability - (answer.probabilities[model.labels.indexOf(label)] ?? 2)) < 1e-3,
    file,
  );
}
console.log(`Ray scored ${PHOTOS} photos as the library does, and reported the file that is none.`);
