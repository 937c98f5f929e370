import { readFileSync } from "node:fs";
import networks from "../data/networks.json" with { type: "json" };
import initLesson, { Dataset, Trainer } from "../pkg/whisker.js";
import initVision, { Extractor, featureInfo, Picture } from "../pkg/whisker-vision.js";

/** The reference run's settings serve both models, so nothing is tuned to a test set. */
const SETTINGS = { learningRate: 0.005, iterations: 2000 };

/** Far below what shows in a probability, and a third the size of every digit. */
const rounded = (value: number) => Number(value.toFixed(8));

async function withFastFeatures(course: Dataset): Promise<Dataset> {
  await initVision({ module_or_path: readFileSync("pkg/whisker-vision_bg.wasm") });
  const extractor = new Extractor(
    "fast",
    readFileSync(`data/weights/${networks.fast.served.file}`),
  );
  const { side, mainLength } = featureInfo("fast");
  const [height, width, channels] = course.photoShape;
  const size = height * width * channels;
  const featuresOf = (pixels: Uint8Array) => {
    const all = new Float32Array((pixels.length / size) * mainLength);
    for (let index = 0; index * size < pixels.length; index++) {
      const picture = new Picture(width, height, pixels.subarray(index * size, (index + 1) * size));
      // The stage statistics describe texture, which such small photos do not share with real ones.
      all.set(extractor.extract(picture.square(side)).subarray(0, mainLength), index * mainLength);
      picture.free();
    }
    return all;
  };
  return course.withFeatures(featuresOf(course.pixels("train")), featuresOf(course.pixels("test")));
}

export async function trainCatModel(kind: "pixels" | "fast") {
  await initLesson({ module_or_path: readFileSync("pkg/whisker_bg.wasm") });
  const course = Dataset.fromBytes(readFileSync("data/catvnoncat.safetensors"));
  const trainer = new Trainer(kind === "fast" ? await withFastFeatures(course) : course, SETTINGS);
  trainer.train(SETTINGS.iterations);
  const { w, b } = trainer.parameters();
  const { trainAccuracy, testAccuracy } = trainer.evaluate();
  const features = kind === "fast" ? networks.fast.served.version : kind;
  const model = {
    features,
    classes: course.classes,
    ...SETTINGS,
    b: rounded(b),
    w: Array.from(w, rounded),
  };
  return { model, trainAccuracy, testAccuracy };
}
