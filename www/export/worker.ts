import { expose } from "comlink";
import init, { exportOnnx, lessonClassifier } from "../../pkg/whisker-vision.js";
import { type ExportedModel, labelsOf } from "./types.ts";

async function toOnnx(model: ExportedModel, weights?: Blob): Promise<Blob> {
  const head =
    model.type === "lesson" ? lessonClassifier(model.features, model.w, model.b) : model.model;
  const network = weights && new Uint8Array(await weights.arrayBuffer());
  return new Blob([exportOnnx(head, labelsOf(model), model.features, network)]);
}

const api = { start: async () => void (await init()), toOnnx };

export type Api = typeof api;
expose(api);
