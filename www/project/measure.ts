// Fills the feature cache: from storage where it can, and else from the photos' copies.
import { problemOf, readInTurn } from "../../library/photos/read.ts";
import { type FeatureKind, PhotoError, type Progress } from "../../library/photos/types.ts";
import { kindsOf } from "../../library/training/choice.ts";
import { inBatch, progressCounter } from "../../library/workers/batch.ts";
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

/**
 * Gives photos their features of one kind, and their fingerprints. `wanted` lists them, the most
 * urgent first, and is asked again before each: an edit changes what comes next, and loses no work.
 */
export async function measure(
  wanted: () => readonly Photo[],
  kind: FeatureKind,
  { signal, onProblem, onProgress }: Options,
): Promise<void> {
  const [isShown, due] = [progressPacer(), every(SAVE_EVERY_MS)];
  const taken = new WeakSet<Blob>();
  const isLeft = (photo: Photo) => !taken.has(photo.copy) && lacks(photo, kind);
  let [begun, total] = [0, 0];
  const count = progressCounter(() => total);

  function* upcoming(): Generator<Photo> {
    let [list, left]: [unknown, Photo[]] = [undefined, []];
    for (;;) {
      if (list !== wanted()) [list, left] = [wanted(), wanted().filter(isLeft).reverse()];
      total = begun + left.length;
      const photo = left.pop();
      if (!photo) return;
      if (!isLeft(photo)) continue;
      taken.add(photo.copy);
      if (begun++ === 0) onProgress({ done: 0, total });
      yield photo;
    }
  }

  async function read(photo: Photo, _: number, signal: AbortSignal): Promise<void> {
    const has = measured(photo);
    // A project file brings features without fingerprints, and those need no network.
    const options = { features: has[kind] ? [] : [kind], identify: !has.fingerprint, signal };
    const outcome = await readInTurn(photo.copy, options).catch(problemOf);
    signal.throwIfAborted();
    if (outcome instanceof PhotoError) return onProblem(photo, outcome);
    remember(photo, { fingerprint: outcome.fingerprint, ...measured(photo), ...outcome.features });
    const progress = count();
    if (isShown(progress)) onProgress(progress);
    if (due()) cacheRevision.value++;
  }

  try {
    await loadStored();
    do await inBatch(upcoming(), read, signal);
    while (wanted().some(isLeft));
  } finally {
    cacheRevision.value++;
  }
}
