// Sorted photos as the page and the command both write them.
import { safeFileName, uniqueNames } from "./file-names.ts";

export const NOT_SURE = "Not sure";
export const SORTED_COLUMNS = ["file", "label", "probability", "unsure", "corrected"];

export interface Sorted {
  label: string;
  probability: number;
  unsure: boolean;
  /** The label is the user's word, not the model's. */
  corrected?: boolean;
}

export const sortedRow = (path: string, { label, probability, unsure, corrected }: Sorted) => [
  path,
  label,
  Number(probability.toFixed(6)),
  unsure,
  corrected ?? false,
];

/** Gives each answer's folder: one for each class, even where a disk cannot tell two names apart. */
export function classFolders(
  labels: readonly string[],
): (answer: Omit<Sorted, "probability">) => string {
  const unique = uniqueNames();
  const folders = new Map(labels.map((label) => [label, unique(safeFileName(label))]));
  const notSure = unique(NOT_SURE);
  return ({ label, unsure }) => (unsure ? notSure : (folders.get(label) as string));
}
