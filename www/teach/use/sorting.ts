// The photos to sort. They stay on disk: only their features are kept, to answer again after a change.

import { batch, computed, effect, signal } from "@preact/signals";
import { withoutHiddenFiles } from "../../../library/import/file-kinds.ts";
import { MAX_PHOTOS } from "../../../library/import/limits.ts";
import { readPhotos } from "../../../library/photos/read.ts";
import type { Pixels, Progress } from "../../../library/photos/types.ts";
import { count, messageOf } from "../../../library/text/format.ts";
import { ask } from "../../../library/training/ask.ts";
import { type Features, hasKinds } from "../../../library/training/task.ts";
import { every } from "../../../library/workers/pace.ts";
import type { Answer, FeatureKind } from "../../../pkg/whisker-vision.js";
import type { Incoming } from "../../photos/incoming.ts";
import { startJob } from "../../project/jobs.ts";
import { kind, onClose } from "../../project/store.ts";
import { dismissToast, showToast } from "../../ui/toast.ts";
import { answering, answerKinds, type Fitted } from "../model/state.ts";

/** For this many photos, the picture that the model saw is kept. The rest are read when shown. */
const KEPT_PICTURES = 200;
const SHOW_EVERY_MS = 2000;
const TOPIC = "sort-problem";

export interface Reading {
  /** The kind that `seen` is for. */
  readonly kind: FeatureKind;
  readonly features: Features;
  readonly seen: Pixels | undefined;
}

/** Never changed in place: what is learnt about a photo replaces it in `sortedPhotos`. */
export interface SortedPhoto extends Incoming {
  readonly key: number;
  /** The newest. */
  readonly reading?: Reading;
  /** Why it cannot be read. */
  readonly problem?: string;
  /** The newest answer, and the model that gave it. */
  readonly verdict?: { model: Fitted; answer: Answer };
  /** The project's photo that a correction made of it. */
  readonly photoId?: string;
}

type Findings = Map<number, Partial<SortedPhoto>>;

export const sortedPhotos = signal<readonly SortedPhoto[]>([]);
export const sortProgress = signal<Progress | undefined>();
/** Why sorting has failed. `resumeSorting` tries again. */
export const sortFailure = signal<string | undefined>();
/** The user has stopped the photos from being read again for other features. */
export const isStopped = signal(false);

let nextKey = 0;

/** Adds findings to the photos with these keys. */
export function amend(findings: Findings): void {
  if (findings.size === 0) return;
  sortedPhotos.value = sortedPhotos
    .peek()
    .map((photo) => (findings.has(photo.key) ? { ...photo, ...findings.get(photo.key) } : photo));
}

function refuse(text: string): void {
  showToast({ text, tone: "warning", topic: TOPIC, testId: TOPIC });
}

function hasRoomFor(added: number): boolean {
  const total = sortedPhotos.peek().length + added;
  if (total <= MAX_PHOTOS) return true;
  refuse(
    `That would make ${count(total)} photos to sort, and the limit is ${count(MAX_PHOTOS)} at a time.`,
  );
  return false;
}

export function sortPhotos(given: Incoming[]): void {
  const files = withoutHiddenFiles(given);
  dismissToast(TOPIC);
  if (files.length === 0) refuse("That folder has no photos in it.");
  else if (hasRoomFor(files.length)) {
    sortedPhotos.value = [
      ...sortedPhotos.peek(),
      ...files.map((file) => ({ ...file, key: nextKey++ })),
    ];
    resumeSorting();
  }
}

export function resumeSorting(): void {
  batch(() => {
    sortFailure.value = undefined;
    isStopped.value = false;
  });
}

/** Drops the photos that have never been read. All others keep the answer that they have. */
export function cancelSorting(): void {
  // Stopping first hands over what has been read but not shown yet.
  isStopped.value = true;
  sortedPhotos.value = sortedPhotos.peek().filter(({ reading, problem }) => reading || problem);
  isStopped.value = unread.peek().length > 0;
}

export function clearSorting(): void {
  const cleared = sortedPhotos.peek();
  sortedPhotos.value = [];
  resumeSorting();
  const run = () => {
    if (hasRoomFor(cleared.length)) sortedPhotos.value = [...cleared, ...sortedPhotos.peek()];
  };
  const action = { label: "Undo", run };
  showToast({ text: "Cleared the sorted photos.", action, topic: TOPIC, testId: "cleared" });
}

export const isRead = ({ reading }: SortedPhoto): boolean =>
  reading?.kind === kind.value && hasKinds(reading.features, answerKinds.value);

const unread = computed(() =>
  sortedPhotos.value.filter((photo) => !photo.problem && !isRead(photo)),
);

const unanswered = computed(() => {
  const model = answering.value;
  return sortedPhotos.value.filter(
    ({ reading, verdict }) =>
      model && hasKinds(reading?.features, model.kinds) && verdict?.model !== model,
  );
});

/** Changes when photos are added or removed, and not as they are read. */
const membership = computed(() => sortedPhotos.value.map(({ key }) => key).join());

async function read(signal: AbortSignal): Promise<void> {
  const chosen = kind.peek();
  const keepsPicture = new Set(sortedPhotos.peek().slice(0, KEPT_PICTURES));
  const due = every(SHOW_EVERY_MS);
  const findings: Findings = new Map();
  function handOver(): void {
    amend(findings);
    findings.clear();
  }
  function end(): void {
    handOver();
    sortProgress.value = undefined;
  }
  signal.addEventListener("abort", end);
  await readPhotos(unread.peek(), {
    features: answerKinds.peek(),
    seen: true,
    signal,
    source: (photo) => photo.file,
    onPhoto(photo, { features, seen }) {
      if (signal.aborted) return;
      const picture = keepsPicture.has(photo) ? seen?.[chosen] : undefined;
      findings.set(photo.key, {
        reading: { kind: chosen, features, seen: picture },
      });
      if (due()) handOver();
    },
    onProblem: ({ key }, { message }) => void findings.set(key, { problem: message }),
    onProgress(progress) {
      if (!signal.aborted) sortProgress.value = progress;
    },
  }).finally(() => signal.aborted || end());
}

async function answer(model: Fitted, waiting: SortedPhoto[], signal: AbortSignal): Promise<void> {
  const vectors = waiting.map(({ reading }) => (reading as Reading).features);
  const answers = await ask(model, vectors, signal);
  amend(
    new Map(
      waiting.map(({ key }, at) => [key, { verdict: { model, answer: answers[at] as Answer } }]),
    ),
  );
}

const start = (work: (signal: AbortSignal) => Promise<void>) =>
  startJob(work, (error) => {
    sortFailure.value = messageOf(error);
  });

onClose(() => {
  sortedPhotos.value = [];
  dismissToast(TOPIC);
  resumeSorting();
});

effect(() => {
  void kind.value;
  resumeSorting();
});

effect(() => {
  // A model that has now been made may mean that the failure's cause is gone.
  void answering.value;
  sortFailure.value = undefined;
});

effect(() => {
  void [membership.value, answerKinds.value];
  if (sortFailure.value || isStopped.value || unread.peek().length === 0) return;
  return start(read);
});

effect(() => {
  const [model, waiting] = [answering.value, unanswered.value];
  if (!model || waiting.length === 0 || sortFailure.value) return;
  return start((signal) => answer(model, waiting, signal));
});
