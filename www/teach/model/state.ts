// The open project's models. Each is tied to its task, so nothing stale can pass as new.

import { computed, signal } from "@preact/signals";
import type { Head } from "../../../library/training/ask.ts";
import { kindsOf } from "../../../library/training/choice.ts";
import type { Report } from "../../../pkg/whisker-vision.js";
import { featureChoice, projectId } from "../../project/store.ts";
import { canTrain, sameLabelledPhotos, type Task, task } from "./task.ts";

export interface Fitted extends Head {
  readonly task: Task;
}

export interface Validated extends Fitted {
  readonly report: Report;
}

/** Only `retraining.ts` sets these three. */
export const draft = signal<Fitted | undefined>();
export const validated = signal<Validated | undefined>();
export const failure = signal<{ task: Task; message: string } | undefined>();

const ifCurrent = <T extends { task: Task }>(result: T | undefined) =>
  result?.task === task.value ? result : undefined;

/** A finished model of the project as it is now. `auto` may yet replace it with a better one. */
export const model = computed(() => {
  const [last, now] = [validated.value, task.value];
  return last && now && sameLabelledPhotos(last.task, now) ? last : undefined;
});

/** What answers: the finished model, or a draft on the same photos while that is validated. */
export const answering = computed<Fitted | undefined>(() => model.value ?? ifCurrent(draft.value));

/** The newest finished model of this project and these features, even if it is out of date. */
export const previous = computed(() => {
  const last = validated.value;
  const applies =
    last?.task.projectId === projectId.value && last.task.choice === featureChoice.value;
  return applies && canTrain.value ? last : undefined;
});

const kindsInUse = computed(() => (answering.value ?? previous.value)?.kinds.length ?? 1);

/** The kinds of features that a photo needs to be answered, now or by the model that is coming. */
export const answerKinds = computed(() => kindsOf(featureChoice.value).slice(0, kindsInUse.value));

export const trainingProblem = computed(() => ifCurrent(failure.value)?.message);

export function trainAgain(): void {
  failure.value = undefined;
}
