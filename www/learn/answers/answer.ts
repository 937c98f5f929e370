// Turns photos into entries. It loads with the first photo.
import initLesson from "../../../pkg/whisker.js";
import { prepareFeatures, readPhotos } from "../../photos/read.ts";
import { type Photo, PhotoError, type PhotoSource, type Progress } from "../../photos/types.ts";
import { messageOf } from "../../ui/format.ts";
import type { LearnFeatures } from "../types.ts";
import { loadBuiltIn } from "./models.ts";
import {
  batch,
  type Entry,
  type Input,
  MAX_SHOWN,
  type Overflow,
  overflow,
  show,
  warning,
} from "./store.ts";
import { rowsOf } from "./table.ts";

export interface Question {
  path: string;
  source: PhotoSource;
}

const BOTH: LearnFeatures[] = ["pixels", "fast"];
let hasFast = false;

/** Gets both models ready, and gives the kinds that can answer. */
export async function prepare(): Promise<{ kinds: LearnFeatures[]; lacking?: string }> {
  if (hasFast) return { kinds: BOTH };
  const lacking = prepareFeatures("fast").catch((error) =>
    error instanceof PhotoError && error.kind === "MissingWeights" ? error.message : undefined,
  );
  await Promise.all([initLesson(), loadBuiltIn("pixels"), loadBuiltIn("fast")]);
  const why = await lacking;
  hasFast = !why;
  if (hasFast) return { kinds: BOTH };
  return { kinds: ["pixels"], lacking: `Only the pixel model can answer. ${why}` };
}

const inputsOf = ({ features, seen }: Photo<LearnFeatures>, kinds: LearnFeatures[]): Input[] =>
  kinds.flatMap((kind) => (seen ? { kind, x: features[kind], seen: seen[kind] } : []));

let lastKey = 0;

/** Painting after every photo would take a core from the workers. */
const REFRESH_MS = 120;

async function answerBatch(questions: Question[], signal: AbortSignal): Promise<void> {
  lastKey += questions.length;
  const open = new Map(questions.entries());
  const fresh: Entry[] = [];
  const hidden: Overflow = { photos: 0, rows: [] };
  let progress: Progress = { done: 0, total: questions.length };

  const settle = (index: number, outcome: { inputs: Input[] } | { problem: string }) => {
    const entry = { key: lastKey - index, path: open.get(index)?.path ?? "", ...outcome };
    open.delete(index);
    if (index < MAX_SHOWN) return void fresh.push(entry);
    hidden.photos++;
    hidden.rows.push(...rowsOf(entry));
  };
  const refresh = () => {
    if (fresh.length) show(fresh.splice(0));
    overflow.value = { ...hidden };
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
      onPhoto: (_, photo, index) => settle(index, { inputs: inputsOf(photo, kinds) }),
      onProblem: (_, { message }, index) => settle(index, { problem: message }),
      onProgress: (latest) => (progress = latest),
    });
  } catch (error) {
    if (!signal.aborted)
      for (const index of open.keys()) settle(index, { problem: messageOf(error) });
  } finally {
    clearInterval(refreshing);
    refresh();
    batch.value = undefined;
  }
}

let turn = Promise.resolve();
const unfinished = new Set<AbortController>();

function cancelAll(): void {
  for (const controller of unfinished) controller.abort();
}

/** Drops take turns. Cancelling one also cancels those that wait behind it. */
export function answer(questions: Question[]): Promise<void> {
  const controller = new AbortController();
  unfinished.add(controller);
  turn = turn.then(async () => {
    if (!controller.signal.aborted) await answerBatch(questions, controller.signal);
    unfinished.delete(controller);
  });
  return turn;
}
