// The sorted photos as the page, the CSV and the zip show them.
import { computed } from "@preact/signals";
import { classById, photoById } from "../../project/store.ts";
import { answering } from "../model/state.ts";
import { type Entry, entries, revision } from "./sorting.ts";

export interface Result {
  entry: Entry;
  classId: string;
  probability: number;
  unsure: boolean;
  /** The class is the user's word, not the model's. */
  corrected: boolean;
}

export const NOT_SURE = "Not sure";

export const classNameOf = ({ classId }: Result): string =>
  classById.value.get(classId)?.name ?? "";

function resultOf(entry: Entry): Result[] {
  if (!entry.verdict || entry.problem !== undefined) return [];
  const { model, answer } = entry.verdict;
  const { classIds } = model.task;
  const taught = classIds.indexOf(photoById.value.get(entry.photoId ?? "")?.classId ?? "");
  const corrected = taught >= 0;
  const label = corrected ? taught : answer.label;
  const [classId, probability] = [classIds[label] as string, answer.probabilities[label] as number];
  return [{ entry, classId, probability, unsure: answer.unsure && !corrected, corrected }];
}

/** In the order of arrival. Check `isCurrent` before showing any of it as an answer. */
export const results = computed(() => {
  void revision.value;
  return entries.value.flatMap(resultOf);
});

export const isCurrent = ({ verdict }: Entry): boolean =>
  verdict !== undefined && verdict.model === answering.value;

export const refused = computed(() => {
  void revision.value;
  return entries.value.filter(({ problem }) => problem !== undefined);
});

/** Every photo that could be read has an answer from the model as it is now. */
export const isComplete = computed(
  () =>
    results.value.length > 0 &&
    results.value.length + refused.value.length === entries.value.length &&
    results.value.every(({ entry }) => isCurrent(entry)),
);
