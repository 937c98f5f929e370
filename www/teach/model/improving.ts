// `auto`'s second step: where the first model leaves room, the photos get the further network's
// features in the background. That makes a new task, whose training keeps them if they clearly help.

import { computed, effect, signal } from "@preact/signals";
import { isNetwork } from "../../../library/networks.ts";
import type { FeatureKind, Progress } from "../../../library/photos/types.ts";
import { hasWeights } from "../../../library/photos/weights.ts";
import { messageOf } from "../../../library/text/format.ts";
import { kindsOf } from "../../../library/training/choice.ts";
import { cacheRevision } from "../../project/feature-cache.ts";
import { unmeasured } from "../../project/features.ts";
import { importing } from "../../project/import/state.ts";
import { startJob } from "../../project/jobs.ts";
import { lacks, measure } from "../../project/measure.ts";
import { hasAsked, sample, toGuess } from "../../project/pile.ts";
import { featureChoice, type Photo, projectId } from "../../project/store.ts";
import { pause } from "./pause.ts";
import { previous } from "./state.ts";
import { canTrain, taskPhotos } from "./task.ts";

/** So few photos are measured sooner than a model without them would be worth showing. */
const FEW_PHOTOS = 16;
/** A smaller pile is labelled before the further network could help. */
const SMALLEST_PILE = 30;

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

/** The photos that should have the further features, the most urgent first. */
const candidates = computed((): readonly Photo[] => {
  // They pick better typical photos, so a new pile gets them before its first label.
  if (!canTrain.value) return sample.value.length >= SMALLEST_PILE ? sample.value : [];
  const last = previous.value;
  if (hasAsked.value || (last && last.kinds.length > 1))
    return [...new Set([...taskPhotos.value, ...sample.value, ...toGuess.value])];
  return last?.report.roomToImprove ? taskPhotos.value : [];
});

/** The network that may help and that some photos still lack. */
export const wanted = computed<FeatureKind | undefined>(() => {
  void cacheRevision.value;
  const [, ...further] = kindsOf(featureChoice.value);
  return further.find((kind) => candidates.value.some((photo) => lacks(photo, kind)));
});

/** The last model had the further network, and all but a few photos have its features. */
export const isNearlyImproved = computed(() => {
  const kind = wanted.value;
  if (!kind || pause.value || !previous.value?.kinds.includes(kind)) return false;
  return candidates.value.filter((photo) => lacks(photo, kind)).length <= FEW_PHOTOS;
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
  await measure(() => candidates.peek(), kind, {
    signal,
    onProblem: (_, error) => fail(error),
    onProgress(progress) {
      improveProgress.value = progress;
    },
  });
}

/** Until every photo has the first kind of features, that has the workers to itself. */
const isTurn = computed(() => unmeasured.value.length === 0 && !importing.value && !pause.value);

effect(() => {
  void projectId.value;
  const kind = wanted.value;
  if (!kind || !isTurn.value) return;
  const abandon = startJob((signal) => improve(kind, signal), fail);
  return () => {
    abandon();
    improveProgress.value = undefined;
  };
});
