import { VisionConnection } from "../../../library/workers/wasm.ts";
import type { Answer } from "../../../pkg/whisker-vision.js";
import { inChunks } from "./connection.ts";
import type { Fitted } from "./state.ts";

let connection: VisionConnection | undefined;
let loaded: Fitted | undefined;

function askChunk(model: Fitted, vectors: Float32Array[]): Promise<Answer[]> {
  if (!connection || connection.hasEnded) {
    connection = new VisionConnection();
    loaded = undefined;
  }
  // Sent together, so that no other caller's model can come between the two. A failure to load
  // ends the connection, and so shows in the answer.
  if (loaded !== model) connection.call((remote) => remote.load(model.bytes)).catch(() => {});
  loaded = model;
  return connection.call((remote) => remote.answer(vectors));
}

/** This model's answer for each photo's features. */
export async function ask(
  model: Fitted,
  vectors: readonly Float32Array[],
  signal: AbortSignal,
): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const chunk of inChunks(vectors)) {
    signal.throwIfAborted();
    answers.push(...(await askChunk(model, chunk)));
  }
  signal.throwIfAborted();
  return answers;
}
