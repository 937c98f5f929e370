import { computed } from "@preact/signals";
import { featureProblem } from "../../project/features.ts";
import { waitsForImport } from "../../project/pile.ts";
import { answering, model, trainingProblem } from "./state.ts";
import { canTrain, task } from "./task.ts";

/** How far the model of the project, as it is now, has come. */
export const stage = computed(() => {
  if (!canTrain.value) return "untrained";
  if (model.value) return "ready";
  if (trainingProblem.value || featureProblem.value) return "stopped";
  if (waitsForImport.value) return "waiting";
  if (!task.value) return "studying";
  return answering.value ? "validating" : "training";
});
