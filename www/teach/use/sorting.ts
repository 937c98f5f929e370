// The photos to sort. They stay on disk: only their features are kept, to answer again after a change.

import { effect, signal, untracked } from "@preact/signals";
import { MAX_PHOTOS } from "../../../library/import/limits.ts";
import { readPhotos } from "../../../library/photos/read.ts";
import type { Pixels, Progress } from "../../../library/photos/types.ts";
import { count, messageOf } from "../../../library/text/format.ts";
import { every } from "../../../library/workers/pace.ts";
import type { Answer, FeatureKind } from "../../../pkg/whisker-vision.js";
import { type Incoming, withoutLitter } from "../../photos/incoming.ts";
import { startJob } from "../../project/jobs.ts";
import { kind, projectId } from "../../project/store.ts";
import { ask } from "../model/ask.ts";
import { answering, type Fitted } from "../model/state.ts";

/** For this many photos, the picture that the model saw is kept. The rest are read when shown. */
const KEPT_PICTURES = 200;
const SHOW_EVERY_MS = 2000;

export interface Entry extends Incoming {
  readonly key: number;
  reading?: { kind: FeatureKind; features: Float32Array; seen: Pixels | undefined };
  problem?: string;
  verdict?: { model: Fitted; answer: Answer };
  /** The project's photo that a correction made of it. */
  photoId?: string;
}

export const entries = signal<readonly Entry[]>([]);
/** Raised after entries have changed in place. */
export const revision = signal(0);
export const sortProgress = signal<Progress | undefined>();
export const sortProblem = signal<string | undefined>();
/** Why reading has stopped. `resumeSorting` tries again. */
export const sortFailure = signal<string | undefined>();

const readings = signal(0);
const retries = signal(0);
let nextKey = 0;

export function sortPhotos(given: Incoming[]): void {
  const files = withoutLitter(given);
  const total = entries.value.length + files.length;
  sortProblem.value = undefined;
  if (files.length === 0) sortProblem.value = "That folder has no photos in it.";
  else if (total > MAX_PHOTOS) {
    sortProblem.value = `That would make ${count(total)} photos to sort, and the limit is ${count(MAX_PHOTOS)} at a time.`;
  } else {
    entries.value = [...entries.value, ...files.map((file) => ({ ...file, key: nextKey++ }))];
    resumeSorting();
  }
}

export function resumeSorting(): void {
  sortFailure.value = undefined;
  retries.value = retries.peek() + 1;
}

/** Drops the photos that are still waiting. */
export function cancelSorting(): void {
  entries.value = entries.value.filter((entry) => !isUnread(entry, kind.value));
}

export function clearSorting(): void {
  entries.value = [];
  sortProblem.value = undefined;
  resumeSorting();
}

const isUnread = (entry: Entry, chosen: FeatureKind) =>
  entry.problem === undefined && entry.reading?.kind !== chosen;

async function read(all: readonly Entry[], chosen: FeatureKind, signal: AbortSignal) {
  const unread = all.filter((entry) => isUnread(entry, chosen));
  const keepsPicture = new Set(all.slice(0, KEPT_PICTURES));
  const due = every(SHOW_EVERY_MS);
  await readPhotos(unread, {
    features: [chosen],
    seen: true,
    signal,
    source: (entry) => entry.file,
    onPhoto(entry, { features, seen }) {
      const picture = keepsPicture.has(entry) ? seen?.[chosen] : undefined;
      entry.reading = { kind: chosen, features: features[chosen], seen: picture };
      if (due()) readings.value++;
    },
    onProblem(entry, error) {
      entry.problem = error.message;
    },
    onProgress(progress) {
      sortProgress.value = progress;
    },
  }).finally(() => {
    if (!signal.aborted) sortProgress.value = undefined;
    readings.value++;
  });
}

async function answer(model: Fitted, signal: AbortSignal): Promise<void> {
  const waiting = entries.value.filter(
    ({ reading, verdict }) => reading?.kind === model.task.kind && verdict?.model !== model,
  );
  const vectors = waiting.map(({ reading }) => reading?.features as Float32Array);
  for (const [index, answer] of (await ask(model, vectors, signal)).entries()) {
    (waiting[index] as Entry).verdict = { model, answer };
  }
  revision.value++;
}

const start = (work: (signal: AbortSignal) => Promise<void>) =>
  startJob(work, (error) => {
    sortFailure.value = messageOf(error);
  });

effect(() => {
  void projectId.value;
  return clearSorting;
});

effect(() => {
  // Other features, or a model that has now been made, may mean that the failure's cause is gone.
  void [kind.value, answering.value];
  resumeSorting();
});

effect(() => {
  const [all, chosen] = [entries.value, kind.value];
  sortProgress.value = undefined;
  if (sortFailure.value || !all.some((entry) => isUnread(entry, chosen))) return;
  return start((signal) => read(all, chosen, signal));
});

effect(() => {
  void [readings.value, retries.value];
  const model = answering.value;
  if (!entries.value.length) return;
  if (model) return start((signal) => answer(model, signal));
  untracked(() => revision.value++);
  return undefined;
});
