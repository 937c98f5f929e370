import { weightsOf } from "../photos/weights.ts";
import { inOwnWorker } from "../ui/connection.ts";
import type { ExportedModel } from "./types.ts";
import type { ToOnnx } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

export async function onnxFile(model: ExportedModel): Promise<Blob> {
  const weights = model.features === "pixels" ? undefined : await weightsOf(model.features);
  return inOwnWorker<ToOnnx, Blob>(workerUrl, (toOnnx) => toOnnx(model, weights));
}
