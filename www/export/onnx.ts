import { wrap } from "comlink";
import { weightsOf } from "../photos/weights.ts";
import { startWorker } from "../ui/worker.ts";
import type { ExportedModel } from "./types.ts";
import type { ToOnnx } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

/** Each export has a worker of its own, whose memory goes back when it ends. */
export async function onnxFile(model: ExportedModel): Promise<Blob> {
  const weights = model.features === "pixels" ? undefined : await weightsOf(model.features);
  const worker = startWorker(workerUrl);
  const failed = new Promise<never>((_, reject) => {
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error("Part of Whisker did not load. Check the connection and try again."));
    };
  });
  try {
    return await Promise.race([wrap<ToOnnx>(worker)(model, weights), failed]);
  } finally {
    worker.terminate();
  }
}
