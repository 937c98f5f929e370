// Trains with `fast` in this thread, for the tests and the benchmark of the report.
import { readFileSync } from "node:fs";
import { NETWORKS } from "../../library/networks.ts";
import {
  ExamplesBuilder,
  Extractor,
  featureInfo,
  initSync,
  type PhotoFacts,
  type Report,
  StoredCopy,
} from "../../pkg/whisker-vision.js";

initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
let extractor: Extractor | undefined;

export function measure(file: Uint8Array) {
  extractor ??= new Extractor("fast", readFileSync(`data/weights/${NETWORKS.fast.served.file}`));
  const copy = StoredCopy.ofFile(file);
  const [id, picture] = [copy.id(), copy.intoPicture()];
  const features = extractor.extract(picture.square(featureInfo("fast").side));
  const fingerprint = picture.fingerprint();
  picture.free();
  return { id, features, fingerprint };
}

export type MeasuredPhoto = ReturnType<typeof measure> & PhotoFacts & { label: string };

/** Classes are numbered in the order of their first photos. */
export function reportOn(photos: readonly MeasuredPhoto[]): Report {
  const facts = photos.map(({ id, path, heldOut }) => ({ id, path, heldOut }));
  const builder = new ExamplesBuilder(["fast"], facts);
  for (const place of builder.order()) {
    const { features, fingerprint } = photos[place] as MeasuredPhoto;
    builder.push([features], fingerprint);
  }
  const examples = builder.finish();
  const classes = [...new Set(photos.map(({ label }) => label))];
  const labels = photos.map(({ label }) => ({ class: classes.indexOf(label) }));
  const { report } = examples.train({ classes, labels });
  examples.free();
  return report;
}
