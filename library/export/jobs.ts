import { exportOnnx, type FeatureKind, lessonClassifier } from "../../pkg/whisker-vision.js";
import { type Bytes, bytesOf } from "../bytes.ts";

/** What `Classifier.fromBytes` reads, or the lesson's neuron. */
type Head = Uint8Array | { w: Float64Array; b: number };

export const exportJobs = {
  async toOnnx(
    head: Head,
    labels: readonly string[],
    kind: FeatureKind,
    weights?: Blob | Bytes,
  ): Promise<Bytes> {
    const model = "w" in head ? lessonClassifier(kind, head.w, head.b) : head;
    return exportOnnx(model, labels, kind, weights && (await bytesOf(weights)));
  },
};
