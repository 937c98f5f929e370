import type { Bytes } from "../../library/bytes.ts";
import { toOnnx } from "../../library/export/onnx.ts";
import { type ExportedModel, labelsOf } from "./types.ts";

export async function onnxFile(model: ExportedModel): Promise<Bytes> {
  if (model.type === "file") return model.file;
  const labels = labelsOf(model);
  if (model.type === "classifier") return toOnnx(model.model, labels, model.kinds);
  const { features, w, b } = model;
  return toOnnx({ features, w, b }, labels, [features]);
}

/** One 64×64 picture as floats, which is also the size of one class's weights. */
const PICTURE_BYTES = 64 * 64 * 3 * 4;

/** Version 0.1 kept training photos in a model on pixels. Any other has no room for one beside its weights. */
const holdsPhotos = (model: ExportedModel): boolean =>
  model.type === "file" &&
  model.features === "pixels" &&
  model.file.length >= (model.labels.length + 1) * PICTURE_BYTES;

/** The same file, for what is promised to hold no training photo. */
export function onnxFileToShare(model: ExportedModel): Promise<Bytes> {
  if (!holdsPhotos(model)) return onnxFile(model);
  throw new Error(
    "This model is from an earlier Whisker, and holds small copies of its training photos. Open its project in Teach, and download it from there.",
  );
}
