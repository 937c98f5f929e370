// The photos that were given to the model, and its answers.
import { type Signal, signal } from "@preact/signals";
import { withoutHiddenFiles } from "../../library/import/file-kinds.ts";
import { problemOf } from "../../library/photos/read.ts";
import type { Pixels, Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { inBatch, progressCounter } from "../../library/workers/batch.ts";
import { progressPacer } from "../../library/workers/pace.ts";
import type { Classification } from "../../pkg/whisker-vision.js";
import type { Incoming } from "../photos/incoming.ts";
import { whileBusy } from "../status.ts";
import { showToast } from "../ui/toast.ts";
import type { OpenModel } from "./model.ts";

export type Answer = Classification & { seen?: Pixels | undefined };
export type Outcome = { model: OpenModel } & ({ answer: Answer } | { problem: string });

export interface GivenPhoto extends Incoming {
  key: number;
  outcome: Signal<Outcome | undefined>;
}

/** So many squares stay in memory. The others are made again while they are on screen. */
const KEPT_SQUARES = 100;
/** Painting after every answer would take a core from the workers. */
const REFRESH_MS = 80;

/** The newest batch comes first. */
export const givenPhotos = signal<readonly GivenPhoto[]>([]);
export const progress = signal<Progress | undefined>();

let nextKey = 0;
let job = new AbortController();

async function outcomeOf(file: File, model: OpenModel, keepsSquare: boolean): Promise<Outcome> {
  const { signal } = job;
  try {
    const answer = await model.pooled.examine(file, { signal });
    return { model, answer: keepsSquare ? answer : { ...answer, seen: undefined } };
  } catch (error) {
    signal.throwIfAborted();
    return { model, problem: problemOf(error).message };
  }
}

/** Answers every photo that this model has not answered yet. */
export function answerPhotos(model: OpenModel): Promise<void> {
  job.abort();
  job = new AbortController();
  const { signal } = job;
  const kept = new Set(givenPhotos.peek().slice(0, KEPT_SQUARES));
  const waiting = givenPhotos.peek().filter(({ outcome }) => outcome.peek()?.model !== model);
  const [counted, isDue] = [progressCounter(waiting.length), progressPacer()];
  for (const { outcome } of waiting) outcome.value = undefined;
  progress.value = waiting.length ? { done: 0, total: waiting.length } : undefined;
  if (!waiting.length) return Promise.resolve();

  const unshown: [GivenPhoto, Outcome][] = [];
  const show = () => {
    if (signal.aborted) return;
    for (const [photo, outcome] of unshown.splice(0)) photo.outcome.value = outcome;
  };
  const work = async (photo: GivenPhoto) => {
    const outcome = await outcomeOf(photo.file, model, kept.has(photo));
    if (unshown.push([photo, outcome]) === 1) setTimeout(show, REFRESH_MS);
    const now = counted();
    if (isDue(now) && !signal.aborted) progress.value = now;
  };
  return whileBusy(async () => {
    await inBatch(waiting, work, signal).catch(
      (error) => signal.aborted || showToast({ text: messageOf(error), tone: "error" }),
    );
    show();
    if (!signal.aborted) stopAnswering();
  });
}

/** Photos that have no answer yet are dropped. */
export function stopAnswering(): void {
  job.abort();
  progress.value = undefined;
  givenPhotos.value = givenPhotos.peek().filter(({ outcome }) => outcome.peek());
}

export function clearPhotos(): void {
  givenPhotos.value = [];
  stopAnswering();
}

export function addPhotos(files: Incoming[], model: OpenModel): Promise<void> {
  const added = withoutHiddenFiles(files).map((incoming) => ({
    ...incoming,
    key: nextKey++,
    outcome: signal<Outcome | undefined>(),
  }));
  if (!added.length) showToast({ text: "That folder holds no photos.", tone: "warning" });
  givenPhotos.value = [...added, ...givenPhotos.peek()];
  return answerPhotos(model);
}
