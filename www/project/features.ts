// Keeps every photo of the open project measured for its first kind of features.
import { computed, effect, signal } from "@preact/signals";
import type { Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { cacheRevision } from "./feature-cache.ts";
import { importing } from "./import/state.ts";
import { startJob } from "./jobs.ts";
import { lacks, measure } from "./measure.ts";
import { kind, type Photo, photoById, photos, projectId } from "./store.ts";

/** The photos that are still to be measured, those with a class first. */
export const unmeasured = computed(() => {
  void cacheRevision.value;
  const missing = photos.value.filter((photo) => lacks(photo, kind.value));
  return missing.sort((a, b) => Number(!a.classId) - Number(!b.classId));
});

export const featureProgress = signal<Progress | undefined>();

/** Why features are not being computed. `resumeFeatures` tries again. */
export const featureProblem = signal<{ message: string; photo?: Photo } | undefined>();

export function resumeFeatures(): void {
  featureProblem.value = undefined;
}

export function stopFeatures(): void {
  featureProblem.value = { message: "Stopped. Training waits until every photo has been read." };
}

const incomplete = computed(() => unmeasured.value.length > 0);

effect(() => {
  void [projectId.value, kind.value, photoById.value];
  resumeFeatures();
});

// Any change starts over with what is still missing, so no time goes to deleted photos.
effect(() => {
  void [projectId.value, photoById.value];
  const chosen = kind.value;
  if (!incomplete.value || importing.value || featureProblem.value) return;
  const abandon = startJob(
    (signal) =>
      measure(unmeasured.peek(), chosen, {
        signal,
        onProblem(photo, error) {
          featureProblem.value = { message: `“${photo.name}”: ${error.message}`, photo };
        },
        onProgress(progress) {
          featureProgress.value = progress;
        },
      }),
    (error) => {
      featureProblem.value = { message: messageOf(error) };
    },
  );
  return () => {
    abandon();
    featureProgress.value = undefined;
  };
});
