import type { Bytes } from "../../library/bytes.ts";
import type { FeatureKind } from "../../pkg/whisker-vision.js";

/** The Learn view's neuron, over pixels / 255 or the first 1280 `fast` values. */
export interface LessonModel {
  type: "lesson";
  features: "pixels" | "fast";
  w: Float64Array;
  b: number;
  /** The names of class 0 and class 1. */
  labels?: readonly [string, string];
}

export interface ClassifierModel {
  type: "classifier";
  kinds: readonly FeatureKind[];
  labels: readonly string[];
  /** The project's ids of those classes, by which their actions are kept. */
  classIds: readonly string[];
  /** What `Classifier.fromBytes` reads. */
  model: Uint8Array;
}

/** A model that is an `.onnx` file already. */
export interface FileModel extends Pick<ClassifierModel, "labels" | "classIds"> {
  type: "file";
  features: string;
  file: Bytes;
}

export type ExportedModel = LessonModel | ClassifierModel | FileModel;

export const labelsOf = (model: ExportedModel): readonly string[] =>
  model.labels ?? ["non-cat", "cat"];

/** Letters and digits alone, so that every browser saves the name that the snippets use. */
export function fileStem(name: string): string {
  const words = name.normalize("NFC").match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? ["model"];
  return [...words.join("-")].slice(0, 48).join("");
}
