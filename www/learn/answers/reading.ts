// Turns photos into what the two models are given, one batch at a time.
import { readPhotos } from "../../../library/photos/read.ts";
import type { Photo, Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import type { LearnFeatures } from "../types.ts";
import { prepareFast, preparePixels } from "./prepare.ts";
import { batch, type Input, type Outcome, type Question } from "./store.ts";

/** Painting after every photo would take a core from the workers. */
const REFRESH_MS = 120;
/** If the network takes longer than this to arrive, the pixel model answers first. */
const PATIENCE_MS = 1500;

const inputsOf = ({ features, seen }: Photo<LearnFeatures>, kinds: LearnFeatures[]): Input[] =>
  kinds.flatMap((kind) => (seen ? { kind, x: features[kind], seen: seen[kind] } : []));

interface Listener<Asked> {
  /** May be called again for a photo, once the second model can answer too. */
  onOutcome(question: Asked, outcome: Outcome): void;
  /** Called a few times a second, and at the end. */
  onRefresh?(): void;
}

/** Gives every question an outcome, and shows its progress. If cancelled, it returns the rest. */
export async function readAll<Asked extends Question>(
  questions: Asked[],
  signal: AbortSignal,
  { onOutcome, onRefresh }: Listener<Asked>,
): Promise<Asked[]> {
  if (signal.aborted) return questions;
  const open = new Set(questions);
  let progress: Progress = { done: 0, total: questions.length };
  const settle = (question: Asked, outcome: Outcome) => {
    open.delete(question);
    onOutcome(question, outcome);
  };
  const refresh = () => {
    onRefresh?.();
    batch.value = { progress, cancel: cancelAll };
  };
  const read = (kinds: LearnFeatures[]) =>
    readPhotos(questions, {
      features: kinds,
      seen: true,
      signal,
      source: ({ source }) => source,
      onPhoto: (question, photo) => settle(question, { inputs: inputsOf(photo, kinds) }),
      onProblem: (question, { message }) => settle(question, { problem: message }),
      onProgress: (latest) => (progress = latest),
    });

  // A quick answer comes before the first refresh, so no progress bar flashes up.
  const refreshing = setInterval(refresh, REFRESH_MS);
  try {
    const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
    const patience = new Promise<false>((resolve) => setTimeout(resolve, PATIENCE_MS, false));
    const hasFast = prepareFast();
    await Promise.race([preparePixels(), aborted]);
    if (!(await Promise.race([hasFast, patience, aborted]))) await read(["pixels"]);
    if (await Promise.race([hasFast, aborted])) await read(["pixels", "fast"]);
  } catch (error) {
    if (!signal.aborted)
      for (const question of open) settle(question, { problem: messageOf(error) });
  } finally {
    clearInterval(refreshing);
    onRefresh?.();
    batch.value = undefined;
  }
  return [...open];
}

let turn: Promise<unknown> = Promise.resolve();
const unfinished = new Set<AbortController>();

function cancelAll(): void {
  for (const controller of unfinished) controller.abort();
}

/** Batches take turns. Cancelling one also cancels those that wait behind it. */
export function inTurn(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  unfinished.add(controller);
  const done = turn.then(() => work(controller.signal));
  turn = done.catch(() => {}).then(() => unfinished.delete(controller));
  return done;
}
