import { transfer } from "comlink";
import { exportOnnx, type FeatureKind, lessonClassifier } from "../../pkg/whisker-vision.js";
import { type Bytes, bytesOf } from "../bytes.ts";

/** A trained model's bytes, or the lesson's neuron. */
export type Exportable = Uint8Array | { features: FeatureKind; w: Float64Array; b: number };

export const exportJobs = {
  async toOnnx(
    model: Exportable,
    labels: readonly string[],
    weights: (Blob | Bytes)[],
  ): Promise<Bytes> {
    const bytes = "w" in model ? lessonClassifier(model.features, model.w, model.b) : model;
    const file = exportOnnx(bytes, labels, await Promise.all(weights.map(bytesOf)));
    return transfer(file, [file.buffer]);
  },
};
