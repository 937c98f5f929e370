// Keeps a model that was slow to make. If storage fails, it is simply trained again.
import type { Trained } from "../../../pkg/whisker-vision.js";
import wasmUrl from "../../../pkg/whisker-vision_bg.wasm?url";
import { RECIPES } from "../../project/feature-cache.ts";
import { hashOf } from "../../project/ids.ts";
import { loadModel, storeModel } from "../../project/storage/models.ts";
import type { Task } from "./task.ts";

const KEEP_ABOVE = 300;

/** All that a model depends on. The module's name holds a hash of the code that trains. */
function fingerprintOf({ kind, photoIds, training, labels }: Task): string {
  const inputs = [wasmUrl.split("/").at(-1), RECIPES[kind], training, photoIds, labels];
  return hashOf(new TextEncoder().encode(JSON.stringify(inputs)));
}

export async function keptModel(task: Task): Promise<Trained | undefined> {
  if (task.training <= KEEP_ABOVE) return undefined;
  return loadModel<Trained>(task.projectId, fingerprintOf(task)).catch(() => undefined);
}

export async function keepModel(task: Task, trained: Trained): Promise<void> {
  if (task.training <= KEEP_ABOVE) return;
  await storeModel(task.projectId, fingerprintOf(task), trained).catch(() => {});
}
