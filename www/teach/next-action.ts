// The one thing that is most worth doing now.
import { computed } from "@preact/signals";
import { isLabelling } from "../project/pile.ts";
import { isEmpty, pile } from "../project/store.ts";
import { previous } from "./model/state.ts";
import { canTrain } from "./model/task.ts";
import { goTo, type StepName } from "./parts/section.tsx";
import { isTimeToStop } from "./pile/forecast.ts";
import { startLabelling, stopLabelling } from "./pile/questions.ts";

export interface NextAction {
  step: StepName;
  /** Missing where the step itself is in front of the user. */
  label?: string;
  run?(): void;
}

const going = (step: StepName, label: string, first?: () => void): NextAction => ({
  step,
  label,
  run() {
    first?.();
    goTo(step);
  },
});

export const nextAction = computed((): NextAction => {
  const hasPile = pile.value.length > 0;
  if (hasPile && isTimeToStop.value) return going("label", "Review guesses", stopLabelling);
  if (isLabelling.value) return { step: "label" };
  if (hasPile)
    return going("label", canTrain.value ? "Label more" : "Start labelling", startLabelling);
  if (isEmpty.value) return { step: "collect" };
  if (!canTrain.value) return going("collect", "Add photos");
  const verdict = previous.value?.report.verdict;
  if (!verdict) return { step: "check" };
  if (verdict.nextStep === "labelAtRandom") return going("label", "Spot-check", startLabelling);
  return verdict.nextStep === "use" || verdict.nextStep === "tryNewPhotos"
    ? going("use", "Use it")
    : going("check", "Improve it");
});
