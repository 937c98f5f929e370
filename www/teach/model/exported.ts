import { computed } from "@preact/signals";
import type { ClassifierModel } from "../../export/types.ts";
import { nameOf } from "./names.ts";
import { model } from "./state.ts";

/** The open project's finished model, in the form in which it leaves Teach. */
export const exportable = computed<ClassifierModel | undefined>(() => {
  if (!model.value) return undefined;
  const { task, bytes, kinds } = model.value;
  const labels = task.classIds.map((_, label) => nameOf(task, label));
  return { type: "classifier", kinds, labels, classIds: task.classIds, model: bytes };
});
