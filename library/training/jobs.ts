import { transfer } from "comlink";
import {
  type Answer,
  Classifier,
  type Examples,
  ExamplesBuilder,
  type FeatureKind,
  type Settings,
  type Trained,
} from "../../pkg/whisker-vision.js";

let builder: ExamplesBuilder;
let examples: Examples | undefined;
let classifier: Classifier | undefined;

export const trainingJobs = {
  begin(kind: FeatureKind, training: number, heldOut: number): void {
    examples?.free();
    examples = undefined;
    builder = new ExamplesBuilder(kind, training, heldOut);
  },

  add(vectors: Float32Array[]): void {
    for (const vector of vectors) builder.push(vector);
  },

  finish(): void {
    examples = builder.finish();
  },

  draft(labels: Uint32Array, earlier?: Uint8Array, settings?: Settings): Uint8Array {
    const model = (examples as Examples).draft(labels, earlier, settings);
    return transfer(model, [model.buffer]);
  },

  train(labels: Uint32Array): Trained {
    const trained = (examples as Examples).train(labels);
    return transfer(trained, [trained.model.buffer]);
  },

  load(model: Uint8Array): void {
    classifier?.free();
    // If this model is refused, the last one must not answer for it.
    classifier = undefined;
    classifier = Classifier.fromBytes(model);
  },

  answer(vectors: Float32Array[]): Answer[] {
    return vectors.map((vector) => (classifier as Classifier).answer(vector));
  },
};
