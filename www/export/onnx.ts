import { toOnnx } from "../../library/export/onnx.ts";
import { type ExportedModel, labelsOf } from "./types.ts";

export async function onnxFile(model: ExportedModel): Promise<Blob> {
  const labels = labelsOf(model);
  if (model.type === "classifier")
    return new Blob([await toOnnx(model.model, labels, model.kinds)]);
  const { features, w, b } = model;
  return new Blob([await toOnnx({ features, w, b }, labels, [features])]);
}
