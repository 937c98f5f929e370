// Keeps a model that was slow to make. If storage fails, it is simply trained again.
import type { Trained } from "../../../pkg/whisker-vision.js";
import wasmUrl from "../../../pkg/whisker-vision_bg.wasm?url";
import { hashOf } from "../../project/ids.ts";
import { loadModel, storeModel } from "../../project/storage/models.ts";
import type { Task } from "./task.ts";

const KEEP_ABOVE = 300;

/** All that a model depends on. The module's name holds a hash of the code that trains. */
function fingerprintOf({ kinds, photos, labelling }: Task): string {
  const facts = photos.map(({ id, path, recording, heldOut }) => [id, path, recording, heldOut]);
  const inputs = [wasmUrl.split("/").at(-1), kinds, facts, labelling];
  return hashOf(new TextEncoder().encode(JSON.stringify(inputs)));
}

export async function keptModel(task: Task): Promise<Trained | undefined> {
  if (task.photos.length <= KEEP_ABOVE) return undefined;
  return loadModel<Trained>(task.projectId, fingerprintOf(task)).catch(() => undefined);
}

export async function keepModel(task: Task, trained: Trained): Promise<void> {
  if (task.photos.length <= KEEP_ABOVE) return;
  await storeModel(task.projectId, fingerprintOf(task), trained).catch(() => {});
}
