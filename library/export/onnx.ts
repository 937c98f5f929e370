import { weightsOf } from "#photos/weights";
import type { FeatureKind } from "../../pkg/whisker-vision.js";
import type { Bytes } from "../bytes.ts";
import { isNetwork } from "../networks.ts";
import { visionWorker } from "../workers/wasm.ts";
import type { Exportable } from "./jobs.ts";

/** One ONNX file with the resizing, the networks of `kinds`, the model and its labels inside. */
export async function toOnnx(
  model: Exportable,
  labels: readonly string[],
  kinds: readonly FeatureKind[],
  signal?: AbortSignal,
): Promise<Bytes> {
  const weights = await Promise.all(kinds.filter(isNetwork).map((kind) => weightsOf(kind)));
  return visionWorker((remote) => remote.toOnnx(model, labels, weights), signal);
}
