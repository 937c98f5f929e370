// `auto`'s second step: where the first model leaves room, the photos get the further network's
// features in the background. That makes a new task, whose training keeps them if they clearly help.

import { computed, effect, signal } from "@preact/signals";
import { isNetwork } from "../../../library/networks.ts";
import type { FeatureKind, Progress } from "../../../library/photos/types.ts";
import { hasWeights } from "../../../library/photos/weights.ts";
import { messageOf } from "../../../library/text/format.ts";
import { kindsOf } from "../../../library/training/choice.ts";
import { cacheRevision } from "../../project/feature-cache.ts";
import { importing } from "../../project/import/state.ts";
import { startJob } from "../../project/jobs.ts";
import { lacks, measure } from "../../project/measure.ts";
import { featureChoice, onClose } from "../../project/store.ts";
import { previous } from "./state.ts";
import { task, taskPhotos } from "./task.ts";

/** So few photos are measured sooner than a model without them would be worth showing. */
const FEW_PHOTOS = 16;

export type Pause = { cause: "stopped" | "save-data" } | { cause: "failed"; message: string };

/** Why the further network is not being tried, though it might help. */
export const pause = signal<Pause | undefined>();
export const improveProgress = signal<Progress | undefined>();
/** The user has asked for it, which outranks the browser's wish to save data. */
const isAskedFor = signal(false);

export function stopImproving(): void {
  pause.value = { cause: "stopped" };
}

export function resumeImproving(): void {
  isAskedFor.value = true;
  pause.value = undefined;
}

/** The network that may help and that some photos still lack. */
export const wanted = computed<FeatureKind | undefined>(() => {
  void cacheRevision.value;
  if (!previous.value?.report.roomToImprove) return undefined;
  const [, ...further] = kindsOf(featureChoice.value);
  return further.find((kind) => taskPhotos.value.some((photo) => lacks(photo, kind)));
});

/** The last model had the further network, and all but a few photos have its features. */
export const isNearlyImproved = computed(() => {
  const kind = wanted.value;
  if (!kind || pause.value || !previous.value?.kinds.includes(kind)) return false;
  return taskPhotos.value.filter((photo) => lacks(photo, kind)).length <= FEW_PHOTOS;
});

async function savesData(kind: FeatureKind): Promise<boolean> {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  if (!connection?.saveData || isAskedFor.peek()) return false;
  return isNetwork(kind) && !(await hasWeights(kind));
}

const fail = (error: unknown) => {
  pause.value = { cause: "failed", message: messageOf(error) };
};

async function improve(kind: FeatureKind, signal: AbortSignal): Promise<void> {
  if (await savesData(kind)) {
    if (!signal.aborted) pause.value = { cause: "save-data" };
    return;
  }
  await measure(taskPhotos.peek(), kind, {
    signal,
    onProblem: (_, error) => fail(error),
    onProgress(progress) {
      improveProgress.value = progress;
    },
  });
}

onClose(() => {
  pause.value = undefined;
});

effect(() => {
  const kind = wanted.value;
  // A new task may have other photos. Without one, the first kind has the workers to itself.
  if (!kind || !task.value || importing.value || pause.value) return;
  const abandon = startJob((signal) => improve(kind, signal), fail);
  return () => {
    abandon();
    improveProgress.value = undefined;
  };
});
