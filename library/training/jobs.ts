// What a worker does to train a model, or to answer with one.
import { transfer } from "comlink";
import {
  type Answer,
  Classifier,
  type Examples,
  ExamplesBuilder,
  type FeatureKind,
  type Labelling,
  type PhotoFacts,
  type Regions,
  similarities,
  type Trained,
} from "../../pkg/whisker-vision.js";

let builder: ExamplesBuilder;
let examples: Examples | undefined;
let classifier: Classifier | undefined;

export const trainingJobs = {
  /** Gives the order in which to add the photos. */
  beginExamples(kinds: readonly FeatureKind[], photos: readonly PhotoFacts[]): number[] {
    examples?.free();
    examples = undefined;
    builder = new ExamplesBuilder(kinds, photos);
    return [...builder.order()];
  },

  addExamples(photos: { values: Float32Array[]; fingerprint: Uint8Array }[]): void {
    for (const { values, fingerprint } of photos) builder.push(values, fingerprint);
  },

  finishExamples(): void {
    examples = builder.finish();
  },

  draft(labelling: Labelling): Uint8Array {
    const model = (examples as Examples).draft(labelling);
    return transfer(model, [model.buffer]);
  },

  train(labelling: Labelling): Trained {
    const trained = (examples as Examples).train(labelling);
    return transfer(trained, [trained.model.buffer]);
  },

  loadClassifier(model: Uint8Array): void {
    classifier?.free();
    // If this model is refused, the last one must not answer for it.
    classifier = undefined;
    classifier = Classifier.fromBytes(model);
  },

  answer(photos: Float32Array[][]): Answer[] {
    return photos.map((values) => (classifier as Classifier).answer(values));
  },

  /** `regions` has a photo's for each of the model's kinds. */
  heat(model: Uint8Array, regions: Regions[], label: number): Float32Array {
    const explained = Classifier.fromBytes(model);
    try {
      const sides = Uint32Array.from(regions, ({ side }) => side);
      return explained.heat(
        sides,
        regions.map(({ values }) => values),
        label,
      );
    } finally {
      explained.free();
    }
  },

  similarities: (photo: Float32Array, others: Float32Array[]): Float32Array =>
    similarities(photo, others),
};
