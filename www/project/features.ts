import { computed, effect, signal } from "@preact/signals";
import { readPhotos } from "../../library/photos/read.ts";
import type { FeatureKind, Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { every, progressPacer } from "../../library/workers/pace.ts";
import { cached, cacheRevision, remember } from "./feature-cache.ts";
import { importing } from "./import/state.ts";
import { startJob } from "./jobs.ts";
import { loadFeatures } from "./storage/read.ts";
import { kind, type Photo, photoById, photos, project, projectId, whileOpen } from "./store.ts";

const SAVE_EVERY_MS = 1000;

/** By photo id, for the chosen kind. Undefined while any photo's are missing. */
export const features = computed<ReadonlyMap<string, Float32Array> | undefined>(() => {
  void cacheRevision.value;
  const chosen = kind.value;
  const all = new Map<string, Float32Array>();
  for (const photo of photoById.value.values()) {
    const values = cached(photo, chosen);
    if (!values) return undefined;
    all.set(photo.id, values);
  }
  return all;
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

/** For each opening of a project, the kinds whose stored features are in the cache. */
const lookedUp = new WeakMap<AbortSignal, FeatureKind[]>();

async function fill(chosen: FeatureKind, signal: AbortSignal): Promise<void> {
  const kinds = lookedUp.get(whileOpen()) ?? [];
  if (!kinds.includes(chosen)) {
    // Without storage they are simply computed.
    await loadFeatures(project.peek(), chosen).catch(() => {});
    signal.throwIfAborted();
    lookedUp.set(whileOpen(), [...kinds, chosen]);
  }
  const missing = photos.peek().filter((photo) => !cached(photo, chosen));
  if (missing.length === 0) return;
  const isShown = progressPacer();
  const due = every(SAVE_EVERY_MS);
  await readPhotos(missing, {
    features: [chosen],
    signal,
    source: (photo) => photo.copy,
    onPhoto(photo, read) {
      remember(photo, chosen, read.features[chosen]);
      if (due()) cacheRevision.value++;
    },
    onProblem(photo, error) {
      if (signal.aborted) return;
      featureProblem.value = { message: `“${photo.name}”: ${error.message}`, photo };
    },
    onProgress(progress) {
      if (!signal.aborted && isShown(progress)) featureProgress.value = progress;
    },
  });
}

const incomplete = computed(() => features.value === undefined);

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
    (signal) => fill(chosen, signal).finally(() => cacheRevision.value++),
    (error) => {
      featureProblem.value = { message: messageOf(error) };
    },
  );
  return () => {
    abandon();
    featureProgress.value = undefined;
  };
});
