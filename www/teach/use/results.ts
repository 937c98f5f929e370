// The sorted photos as the page, the CSV and the zip show them.
import { computed } from "@preact/signals";
import { classById, photoById } from "../../project/store.ts";
import { answering } from "../model/state.ts";
import { isRead, isStopped, type SortedPhoto, sortedPhotos } from "./sorting.ts";

export interface Result {
  photo: SortedPhoto;
  classId: string;
  probability: number;
  unsure: boolean;
  /** The class is the user's word, not the model's. */
  corrected: boolean;
}

export const classNameOf = ({ classId }: Result): string =>
  classById.value.get(classId)?.name ?? "";

function resultOf(photo: SortedPhoto): Result[] {
  if (!photo.verdict || photo.problem !== undefined) return [];
  const { model, answer } = photo.verdict;
  const { classIds } = model.task;
  const taught = classIds.indexOf(photoById.value.get(photo.photoId ?? "")?.classId ?? "");
  const corrected = taught >= 0;
  const label = corrected ? taught : answer.label;
  const [classId, probability] = [classIds[label] as string, answer.probabilities[label] as number];
  return [{ photo, classId, probability, unsure: answer.unsure && !corrected, corrected }];
}

/** In the order of arrival. Check `stands` before showing any of it as an answer. */
export const results = computed(() => sortedPhotos.value.flatMap(resultOf));

/**
 * Whether a photo's answer may be shown: it is the present model's, or the user has stopped the
 * photo from being read for that model, and the earlier model's classes are all still there.
 */
export function stands(photo: SortedPhoto): boolean {
  const { verdict } = photo;
  if (!verdict) return false;
  if (verdict.model === answering.value) return true;
  const isLeftBehind = isStopped.value && !isRead(photo);
  return isLeftBehind && verdict.model.task.classIds.every((id) => classById.value.has(id));
}

export const refused = computed(() =>
  sortedPhotos.value.filter(({ problem }) => problem !== undefined),
);

/** Every photo that could be read has an answer that stands. */
export const isComplete = computed(
  () =>
    results.value.length > 0 &&
    results.value.length + refused.value.length === sortedPhotos.value.length &&
    results.value.every(({ photo }) => stands(photo)),
);
