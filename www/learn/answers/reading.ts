// Turns photos into what the two models are given, one batch at a time.

import { prepareFeatures, readPhotos } from "../../../library/photos/read.ts";
import { type Photo, PhotoError, type Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import { NOT_LOADED } from "../../../library/workers/connection.ts";
import initLesson from "../../../pkg/whisker.js";
import type { LearnFeatures } from "../types.ts";
import { loadBuiltIn } from "./models.ts";
import { batch, type Input, type Outcome, type Question, warning } from "./store.ts";

/** Painting after every photo would take a core from the workers. */
const REFRESH_MS = 120;

interface Ready {
  kinds: LearnFeatures[];
  lacking?: string;
}

async function getReady(): Promise<Ready> {
  const lacking = prepareFeatures("fast").catch((error) =>
    error instanceof PhotoError && error.kind === "MissingWeights" ? error.message : undefined,
  );
  await Promise.all([initLesson(), loadBuiltIn("pixels"), loadBuiltIn("fast")]).catch(() => {
    throw new Error(NOT_LOADED);
  });
  const why = await lacking;
  if (!why) return { kinds: ["pixels", "fast"] };
  return { kinds: ["pixels"], lacking: `Only the pixel model can answer. ${why}` };
}

let ready: Promise<Ready> | undefined;

/** Gets both models ready, and gives the kinds that can answer. What failed is tried again next time. */
export function prepare(): Promise<Ready> {
  if (!ready) {
    const forget = () => (ready = undefined);
    ready = getReady();
    ready.then(({ lacking }) => lacking && forget(), forget);
  }
  return ready;
}

const inputsOf = ({ features, seen }: Photo<LearnFeatures>, kinds: LearnFeatures[]): Input[] =>
  kinds.flatMap((kind) => (seen ? { kind, x: features[kind], seen: seen[kind] } : []));

interface Listener<Asked> {
  onOutcome(question: Asked, outcome: Outcome): void;
  /** Called a few times a second, and at the end. */
  onRefresh?(): void;
}

/** Gives every question an outcome, unless it is cancelled, and shows its progress meanwhile. */
export async function readAll<Asked extends Question>(
  questions: Asked[],
  signal: AbortSignal,
  { onOutcome, onRefresh }: Listener<Asked>,
): Promise<void> {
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

  refresh();
  const refreshing = setInterval(refresh, REFRESH_MS);
  try {
    const cancelled = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
    const { kinds, lacking } = await Promise.race([prepare(), cancelled]);
    warning.value = lacking;
    await readPhotos(questions, {
      features: kinds,
      seen: true,
      signal,
      source: ({ source }) => source,
      onPhoto: (question, photo) => settle(question, { inputs: inputsOf(photo, kinds) }),
      onProblem: (question, { message }) => settle(question, { problem: message }),
      onProgress: (latest) => (progress = latest),
    });
  } catch (error) {
    if (!signal.aborted)
      for (const question of open) settle(question, { problem: messageOf(error) });
  } finally {
    clearInterval(refreshing);
    onRefresh?.();
    batch.value = undefined;
  }
}

let turn = Promise.resolve();
const unfinished = new Set<AbortController>();

function cancelAll(): void {
  for (const controller of unfinished) controller.abort();
}

/** Batches take turns. Cancelling one also cancels those that wait behind it. */
export function inTurn(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  unfinished.add(controller);
  turn = turn.then(async () => {
    if (!controller.signal.aborted) await work(controller.signal);
    unfinished.delete(controller);
  });
  return turn;
}
