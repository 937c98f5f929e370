import { weightsOf } from "../../library/photos/weights.ts";
import { inOwnWorker, notLoaded } from "../../library/workers/connection.ts";
import type { ExportedModel } from "./types.ts";
import type { Api } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

export async function onnxFile(model: ExportedModel): Promise<Blob> {
  const weights = model.features === "pixels" ? undefined : await weightsOf(model.features);
  return inOwnWorker<Api, Blob>(workerUrl, async (remote) => {
    await remote.start().catch(notLoaded);
    return remote.toOnnx(model, weights);
  });
}
