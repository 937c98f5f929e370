// Fills the feature cache: from storage where it can, and else from the photos' copies.
import { readPhotos } from "../../library/photos/read.ts";
import type { FeatureKind, PhotoError, Progress } from "../../library/photos/types.ts";
import { kindsOf } from "../../library/training/choice.ts";
import { every, progressPacer } from "../../library/workers/pace.ts";
import { cacheRevision, type Measure, measured, remember } from "./feature-cache.ts";
import { loadMeasurements } from "./storage/read.ts";
import { type Photo, project, whileOpen } from "./store.ts";

const SAVE_EVERY_MS = 1000;

/** Whether a photo lacks what training on this kind needs. */
export const lacks = (photo: Photo, kind: FeatureKind): boolean =>
  !(measured(photo)[kind] && measured(photo).fingerprint);

/** For each opening of a project, the measures whose stored values are in the cache. */
const lookedUp = new WeakMap<AbortSignal, Set<Measure>>();

async function loadStored(): Promise<void> {
  const [opening, open] = [whileOpen(), project.peek()];
  const done = lookedUp.get(opening) ?? new Set();
  lookedUp.set(opening, done);
  for (const measure of ["fingerprint", ...kindsOf(open.kind)] as const) {
    // Without storage they are simply computed.
    if (!done.has(measure)) await loadMeasurements(open, measure).catch(() => {});
    done.add(measure);
  }
}

interface Options {
  signal: AbortSignal;
  onProblem(photo: Photo, error: PhotoError): void;
  onProgress(progress: Progress): void;
}

/** Gives these photos their features of one kind, and their fingerprints. */
export async function measure(
  photos: readonly Photo[],
  kind: FeatureKind,
  { signal, onProblem, onProgress }: Options,
): Promise<void> {
  const [isShown, due] = [progressPacer(), every(SAVE_EVERY_MS)];
  const read = (missing: Photo[], features: FeatureKind[]) =>
    readPhotos(missing, {
      features,
      identify: missing.some((photo) => !measured(photo).fingerprint),
      signal,
      source: (photo) => photo.copy,
      onPhoto(photo, { features, fingerprint }) {
        remember(photo, { fingerprint, ...measured(photo), ...features });
        if (due()) cacheRevision.value++;
      },
      onProblem: (photo, error) => signal.aborted || onProblem(photo, error),
      onProgress: (progress) => !signal.aborted && isShown(progress) && onProgress(progress),
    });
  try {
    await loadStored();
    const missing = photos.filter((photo) => lacks(photo, kind));
    // A project file brings features without fingerprints, and those need no network.
    const [hasFeatures, lacksFeatures] = [true, false].map((has) =>
      missing.filter((photo) => !!measured(photo)[kind] === has),
    );
    if (hasFeatures?.length) await read(hasFeatures, []);
    if (lacksFeatures?.length) await read(lacksFeatures, [kind]);
  } finally {
    cacheRevision.value++;
  }
}
