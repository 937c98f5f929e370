// Retrains after each change.

import { computed, effect } from "@preact/signals";
import { messageOf } from "../../../library/text/format.ts";
import { Trainer } from "../../../library/training/trainer.ts";
import { startJob } from "../../project/jobs.ts";
import { waitsForImport } from "../../project/pile.ts";
import { onClose } from "../../project/store.ts";
import { isNearlyImproved } from "./improving.ts";
import { keepModel, keptModel } from "./kept.ts";
import { draft, failure, previous, trainingProblem, validated } from "./state.ts";
import { type Task, task } from "./task.ts";

const trainer = new Trainer();

/** The task that has no finished model yet. */
export const pending = computed(() =>
  task.value === validated.value?.task || trainingProblem.value ? undefined : task.value,
);

async function retrain(task: Task, signal: AbortSignal): Promise<void> {
  const onDraft = (bytes: Uint8Array) => {
    draft.value = { task, bytes, kinds: task.kinds };
  };
  const kept = previous.value ? undefined : await keptModel(task);
  const trained = kept ?? (await trainer.train(task, { signal, onDraft }));
  if (signal.aborted) return;
  const { model: bytes, report } = trained;
  validated.value = { task, bytes, report, kinds: report.settings.kinds };
  draft.value = undefined;
  if (!kept) void keepModel(task, trained);
}

function explained(error: unknown): string {
  const crashed = error instanceof Error && error.name === "RuntimeError";
  return crashed ? "This device may have too little memory." : messageOf(error);
}

onClose(() => trainer.end());

effect(() => {
  if (waitsForImport.value) return void trainer.start();
  const next = pending.value;
  if (!next || isNearlyImproved.value) return;
  return startJob(
    (signal) => retrain(next, signal),
    (error) => {
      failure.value = { task: next, message: explained(error) };
    },
  );
});
