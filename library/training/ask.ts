// Answers from features, in a worker of its own, so that no answer waits for a training.
import type { Answer, FeatureKind } from "../../pkg/whisker-vision.js";
import { VisionConnection } from "../workers/wasm.ts";
import { type Features, inChunks, valuesOf } from "./task.ts";

/** A trained model before it is exported. */
export interface Head {
  readonly bytes: Uint8Array;
  /** The features that it takes. */
  readonly kinds: readonly FeatureKind[];
}

let connection: VisionConnection | undefined;
let loaded: Head | undefined;

function askChunk(model: Head, photos: Features[]): Promise<Answer[]> {
  if (!connection || connection.hasEnded) {
    connection = new VisionConnection();
    loaded = undefined;
  }
  // Sent together, so that no other caller's model can come between the two. A failure to load
  // shows in the answer.
  if (loaded !== model)
    connection.call((remote) => remote.loadClassifier(model.bytes)).catch(() => {});
  loaded = model;
  const values = photos.map((features) => valuesOf(features, model.kinds));
  return connection.call((remote) => remote.answer(values));
}

/** This model's answer for each photo's features. */
export async function ask(
  model: Head,
  photos: readonly Features[],
  signal: AbortSignal,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const chunk of inChunks(photos)) {
    signal.throwIfAborted();
    answers.push(...(await askChunk(model, chunk)));
  }
  signal.throwIfAborted();
  return answers;
}
