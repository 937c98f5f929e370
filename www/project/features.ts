// Keeps every photo of the open project measured for its first kind of features.
import { computed, effect, signal } from "@preact/signals";
import type { Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { cacheRevision } from "./feature-cache.ts";
import { startJob } from "./jobs.ts";
import { lacks, measure } from "./measure.ts";
import { sample, waitsForImport } from "./pile.ts";
import { kind, type Photo, photoById, photos, projectId } from "./store.ts";

/** Those with a class come first, then the sample that questions are picked from. */
const byUrgency = computed(() => [
  ...new Set([...photos.value.filter(({ classId }) => classId), ...sample.value, ...photos.value]),
]);

/** The photos that are still to be measured. */
export const unmeasured = computed(() => {
  void cacheRevision.value;
  return photos.value.filter((photo) => lacks(photo, kind.value));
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

effect(() => {
  void projectId.value;
  const chosen = kind.value;
  if (!incomplete.value || waitsForImport.value || featureProblem.value) return;
  const abandon = startJob(
    (signal) =>
      measure(() => byUrgency.peek(), chosen, {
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
