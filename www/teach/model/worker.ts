// Runs twice: once to train, and once to answer, so that no answer waits for a training.
import { expose, transfer } from "comlink";
import init, {
  type Answer,
  Classifier,
  type Examples,
  ExamplesBuilder,
  type FeatureKind,
  type Settings,
  type Trained,
} from "../../../pkg/whisker-vision.js";

let builder: ExamplesBuilder;
let examples: Examples | undefined;
let classifier: Classifier | undefined;

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await init({ module_or_path: module });
  },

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
    const next = Classifier.fromBytes(model);
    classifier?.free();
    classifier = next;
  },

  answer(vectors: Float32Array[]): Answer[] {
    return vectors.map((vector) => (classifier as Classifier).answer(vector));
  },
};

export type Api = typeof api;

expose(api);
