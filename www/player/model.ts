import type { Bytes } from "../../library/bytes.ts";
import { PooledModel } from "../../library/models/pooled.ts";
import type { Action } from "./actions.ts";

export interface ModelSource {
  name: string;
  /** The exported `.onnx` file. */
  file: Bytes;
  /** A key for each class, under which its action is kept. Without them, the class names serve. */
  classIds?: readonly string[] | undefined;
  /** The actions that came with the model. */
  actions?: readonly Action[];
}

export interface OpenModel extends ModelSource {
  classIds: readonly string[];
  labels: readonly string[];
  /** Its kind of features, or several joined by `+`. */
  features: string;
  pooled: PooledModel;
}

/** Rejects if the file is not an export. Free `pooled` when the model is no longer needed. */
export async function openModel(source: ModelSource): Promise<OpenModel> {
  const pooled = new PooledModel(source.file);
  try {
    const { labels, features } = await pooled.describe();
    const classIds = source.classIds ?? labels.map((_, place) => JSON.stringify([place, labels]));
    return { ...source, classIds, labels, features, pooled };
  } catch (error) {
    pooled.free();
    throw error;
  }
}
