import { computed } from "@preact/signals";
import { chosenPhoto } from "../experiment.ts";
import { DEFAULTS, IDEA_ITERATIONS } from "../link.ts";
import { run } from "../run.ts";
import { following } from "./ask.ts";

const reference = following(
  () => (lab) => lab.model({ learningRate: DEFAULTS.rate, iterations: IDEA_ITERATIONS }),
);

export const isOwnModel = computed(() => run.value?.plan.features === "pixels");

/** The user's run on pixels as it goes, and until there is one, the course's reference run. */
export const shownModel = computed(() => (isOwnModel.value ? run.value : reference.value));

/** The chosen photo in that model. */
export const neuron = following(() => {
  const [{ split, index }, model] = [chosenPhoto.value, shownModel.value];
  return (
    model &&
    (async (lab) => ({ ...(await lab.neuron(split, index, model.w, model.b)), b: model.b }))
  );
});
