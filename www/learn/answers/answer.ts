// Turns photos into entries. It loads with the first photo.
import initLesson from "../../../pkg/whisker.js";
import { prepareFeatures, readPhotos } from "../../photos/read.ts";
import { type Photo, PhotoError, type PhotoSource, type Progress } from "../../photos/types.ts";
import { messageOf } from "../../ui/format.ts";
import { loadBuiltIn } from "./models.ts";
import {
  batch,
  clearOverflow,
  type Input,
  type Kind,
  MAX_SHOWN,
  overflow,
  show,
  warning,
} from "./store.ts";
import { rowsOf } from "./table.ts";

export interface Question {
  path: string;
  source: PhotoSource;
}

const BOTH: Kind[] = ["pixels", "fast"];
let hasFast = false;

/** Gets both models ready, and gives the kinds that can answer. */
export async function prepare(): Promise<{ kinds: Kind[]; lacking?: string }> {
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

const inputsOf = ({ features, seen }: Photo<Kind>, kinds: Kind[]): Input[] =>
  kinds.flatMap((kind) => (seen ? { kind, x: features[kind], seen: seen[kind] } : []));

let lastKey = 0;

async function answerBatch(questions: Question[], signal: AbortSignal): Promise<void> {
  const onProgress = (progress: Progress) => {
    batch.value = { progress, cancel: cancelAll };
  };
  lastKey += questions.length;
  const open = new Map(questions.entries());
  const settle = (index: number, outcome: { inputs: Input[] } | { problem: string }) => {
    const entry = { key: lastKey - index, path: open.get(index)?.path ?? "", ...outcome };
    open.delete(index);
    if (index < MAX_SHOWN) return show(entry);
    const { photos, rows } = overflow.value;
    rows.push(...rowsOf(entry));
    overflow.value = { photos: photos + 1, rows };
  };

  clearOverflow();
  onProgress({ done: 0, total: questions.length });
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
      onProgress,
    });
  } catch (error) {
    if (!signal.aborted)
      for (const index of open.keys()) settle(index, { problem: messageOf(error) });
  } finally {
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
