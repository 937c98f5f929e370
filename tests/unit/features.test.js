import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { InferenceSession, Tensor } from "onnxruntime-web";
import networks from "../../data/networks.json" with { type: "json" };
import { convertWeights, Extractor, featureInfo, initSync } from "../../pkg/whisker-vision.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import golden from "../fixtures/golden-features.json" with { type: "json" };
import { assertClose } from "../support/close.js";
import { needs, shared } from "../support/data.js";
import { sourceFile } from "../support/networks.js";
import { weightsFile } from "../support/photos.js";

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });

const GOLDEN_SIDE = 224;

/** The picture that the golden file gives as a formula. */
const drawn = (side) =>
  new Uint8Array(side * side * 3).map((_, at) => {
    const [x, y] = [Math.floor(at / 3) % side, Math.floor(at / 3 / side)];
    return [3 * x + y, (x * y) >> 6, 200 * (((x >> 4) + (y >> 4)) % 2) + 20][at % 3];
  });

async function inOnnxRuntime(graph, squares, side) {
  const session = await InferenceSession.create(graph);
  const all = [];
  for (const square of squares)
    all.push((await session.run({ square: new Tensor(square, [side, side, 3]) })).features.data);
  await session.release();
  return all;
}

/** The first training photo of each of the six tasks, as the network's square. */
async function realPhotos(kind) {
  const script = `
import pathlib, sys
from PIL import Image
for task in ["beans", "cats_dogs", "digits", "flowers", "steel", "trashnet"]:
    photo = Image.open(min(pathlib.Path(sys.argv[1], task).glob("train/*/*"))).convert("RGB")
    sys.stdout.buffer.write(photo.resize([int(sys.argv[2])] * 2).tobytes())`;
  const { side } = featureInfo(kind);
  const all = execFileSync(await ensurePython(), ["-c", script, shared("data/photos"), side]);
  const size = side * side * 3;
  return Array.from(
    { length: 6 },
    (_, at) => new Uint8Array(all.subarray(at * size, (at + 1) * size)),
  );
}

/** Each part of Whisker's features is within `limits`, as a share of its length, of `graph`'s. */
async function compare(kind, graph, squares, limits) {
  const { side, parts } = featureInfo(kind);
  const extractor = new Extractor(kind, readFileSync(weightsFile(kind)));
  for (const [index, reference] of (await inOnnxRuntime(graph, squares, side)).entries()) {
    const found = extractor.extract(squares[index]);
    let start = 0;
    for (const { name, length } of parts) {
      const expected = reference.subarray(start, start + length);
      const errors = expected.map((value, at) => found[start + at] - value);
      const share = Math.hypot(...errors) / Math.hypot(...expected);
      assert.ok(share < limits[name], `the ${name} part is off by ${share} of its length`);
      start += length;
    }
  }
  extractor.free();
}

const CASES = [
  {
    kind: "fast",
    network: "mobilenet",
    expected: golden["mobilenetv4_conv_small.pre_logits"],
    fromPublished: { main: 0.25, statistics: 0.02, grid: 0.02 },
    fromServed: { main: 5e-4, statistics: 5e-4, grid: 5e-4 },
  },
  {
    kind: "sharp",
    network: "dinov2",
    expected: golden["dinov2_small.cls_then_patch_mean"],
    fromPublished: { main: 0.2, statistics: 0.04 },
    fromServed: { main: 0.025, statistics: 0.015 },
  },
];
const sources = { fast: await sourceFile("fast"), sharp: await sourceFile("sharp") };

for (const { kind, network, expected, fromPublished, fromServed } of CASES) {
  describe(`the ${kind} features`, () => {
    const { side, length, mainLength, parts, version } = featureInfo(kind);
    const picture = drawn(side);
    const exactGraph = (side) => convertWeights(kind, readFileSync(sources[kind]), "exact", side);

    test("match PyTorch in f32", needs(sources[kind]), async () => {
      const [found] = await inOnnxRuntime(
        exactGraph(GOLDEN_SIDE),
        [drawn(GOLDEN_SIDE)],
        GOLDEN_SIDE,
      );
      assert.equal(found.length, length);
      assertClose(found.slice(0, mainLength), expected, 1e-3);
    });

    test("have the later parts that NumPy finds", needs(sources[kind]), async () => {
      const script = [`tests/support/${network}.py`, sources[kind]];
      const expected = JSON.parse(execFileSync(await ensurePython(), script, { input: picture }));
      const extractor = new Extractor(kind, exactGraph());
      assertClose(extractor.extract(picture).slice(mainLength), expected, 1e-3);
      extractor.free();
    });

    const withPhotos = needs(sources[kind], weightsFile(kind), shared("data/photos"));
    test("stay close to the published network on real photos", withPhotos, async () => {
      // The f32 graph is the one that the first test holds to PyTorch.
      await compare(kind, exactGraph(), await realPhotos(kind), fromPublished);
    });

    test("are what ONNX Runtime makes of the served file", needs(weightsFile(kind)), async () => {
      const weights = readFileSync(weightsFile(kind));
      assert.equal(weights.length, networks[kind].served.bytes);
      await compare(kind, weights, [picture], fromServed);
    });

    test("are the mean of their regions", needs(weightsFile(kind)), () => {
      const extractor = new Extractor(kind, readFileSync(weightsFile(kind)));
      const [features, { side, values }] = [extractor.extract(picture), extractor.regions(picture)];
      extractor.free();
      const row = mainLength + parts[1].length;
      assert.equal(values.length, side * side * row);
      const mean = new Float64Array(row);
      for (const [at, value] of values.entries()) mean[at % row] += value / (side * side);
      assertClose(mean, features.slice(0, row), 5e-3);
    });

    test("have the version that the pins name", () => {
      assert.equal(networks[kind].served.version, version);
      assert.equal(networks[kind].served.file, `${version}.onnx`);
    });
  });
}

test("cut, altered and mistaken weights are refused", needs(weightsFile("fast")), () => {
  const weights = readFileSync(weightsFile("fast"));
  const altered = weights.with(1_000_000, weights[1_000_000] ^ 1);
  for (const bytes of [undefined, weights.subarray(0, -1), weights.subarray(0, 1e6), altered])
    assert.throws(() => new Extractor("fast", bytes), { kind: "DamagedWeights" });
  assert.throws(() => new Extractor("sharp", weights), /gives fast-\d+ features, not sharp-\d+/);
  assert.throws(() => new Extractor("blunt"), { kind: "BadArgument" });
});

test("memory is flat over many pictures", needs(weightsFile("fast")), () => {
  // A module of its own, whose memory the larger network has not grown.
  const script = `
    import { readFileSync } from "node:fs";
    import { Extractor, initSync } from "./pkg/whisker-vision.js";
    const { memory } = initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
    const extractor = new Extractor("fast", readFileSync("${weightsFile("fast")}"));
    const sizes = [10, 60].map((count) => {
      for (let done = 0; done < count; done++) extractor.extract(new Uint8Array(224 * 224 * 3));
      return memory.buffer.byteLength;
    });
    console.log(JSON.stringify(sizes));`;
  const printed = execFileSync(process.execPath, ["--input-type=module", "--eval", script]);
  const [early, late] = JSON.parse(printed);
  assert.equal(late, early);
});
