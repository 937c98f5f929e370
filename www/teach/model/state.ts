// Retrains after each change. Everything here is tied to a task, so nothing stale can pass as new.

import { computed, effect, signal } from "@preact/signals";
import { messageOf } from "../../../library/text/format.ts";
import type { Report } from "../../../pkg/whisker-vision.js";
import { importing } from "../../project/import/state.ts";
import { startJob } from "../../project/jobs.ts";
import { kind, projectId } from "../../project/store.ts";
import { keepModel, keptModel } from "./kept.ts";
import { canTrain, sameClasses, type Task, task } from "./task.ts";
import { connect, disconnect, train } from "./trainer.ts";

export interface Fitted {
  readonly task: Task;
  /** For `Classifier.fromBytes`. */
  readonly bytes: Uint8Array;
}

export interface Validated extends Fitted {
  readonly report: Report;
}

const draft = signal<Fitted | undefined>();
const validated = signal<Validated | undefined>();
const failure = signal<{ task: Task; message: string } | undefined>();

const ifCurrent = <T extends { task: Task }>(result: T | undefined) =>
  result?.task === task.value ? result : undefined;

/** The finished model of the project as it is now. */
export const model = computed(() => ifCurrent(validated.value));

/** What answers: the finished model, or a draft on the same photos while that is validated. */
export const answering = computed<Fitted | undefined>(() => model.value ?? ifCurrent(draft.value));

/** The newest finished model of this project and these features, even if it is out of date. */
export const previous = computed(() => {
  const last = validated.value;
  const applies = last?.task.projectId === projectId.value && last.task.kind === kind.value;
  return applies && canTrain.value ? last : undefined;
});

export const trainingProblem = computed(() => ifCurrent(failure.value)?.message);

export function trainAgain(): void {
  failure.value = undefined;
}

async function retrain(task: Task, signal: AbortSignal): Promise<void> {
  const last = previous.value;
  const kept = last ? undefined : await keptModel(task);
  const trained =
    kept ??
    (await train({
      task,
      signal,
      earlier: last && sameClasses(last.task, task) ? last : undefined,
      onDraft(bytes) {
        draft.value = { task, bytes };
      },
    }));
  if (signal.aborted) return;
  validated.value = { task, bytes: trained.model, report: trained.report };
  draft.value = undefined;
  if (!kept) void keepModel(task, trained);
}

function explained(error: unknown): string {
  const crashed = error instanceof Error && error.name === "RuntimeError";
  return crashed ? "This device may have too little memory." : messageOf(error);
}

effect(() => {
  void projectId.value;
  return disconnect;
});

effect(() => {
  if (importing.value) return void connect();
  const next = task.value;
  if (!next || model.value || trainingProblem.value) return;
  return startJob(
    (signal) => retrain(next, signal),
    (error) => {
      failure.value = { task: next, message: explained(error) };
    },
  );
});
