import { weightsOf } from "../../library/photos/weights.ts";
import { visionWorker } from "../../library/workers/wasm.ts";
import { type ExportedModel, labelsOf } from "./types.ts";

export async function onnxFile(model: ExportedModel): Promise<Blob> {
  const { features } = model;
  const weights = features === "pixels" ? undefined : await weightsOf(features);
  const head = model.type === "lesson" ? { w: model.w, b: model.b } : model.model;
  return new Blob([
    await visionWorker((remote) => remote.toOnnx(head, labelsOf(model), features, weights)),
  ]);
}
