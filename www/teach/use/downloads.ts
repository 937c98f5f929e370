import { effect } from "@preact/signals";
import { zipByReference } from "../../../library/import/zip/write.ts";
import { toCsv } from "../../../library/text/csv.ts";
import { safeFileName, uniqueNames } from "../../../library/text/file-names.ts";
import { classById, projectName } from "../../project/store.ts";
import { download } from "../../ui/download.ts";
import { Packing } from "../parts/packing.tsx";
import { classNameOf, NOT_SURE, type Result, results } from "./results.ts";
import { sortedPhotos } from "./sorting.ts";

const fileName = (extension: string) => safeFileName(`${projectName.value} sorted.${extension}`);

export function downloadCsv(): void {
  const rows = results.value.map((result) => {
    const { photo, probability, unsure, corrected } = result;
    return [photo.path, classNameOf(result), Number(probability.toFixed(6)), unsure, corrected];
  });
  download(
    fileName("csv"),
    toCsv([["file", "label", "probability", "unsure", "corrected"], ...rows]),
  );
}

/** One folder for each class, even where two names differ only in what a disk cannot spell. */
function inFolders(sorted: readonly Result[]) {
  const unique = uniqueNames();
  const folders = new Map<string | undefined, string>();
  for (const { id, name } of classById.value.values()) folders.set(id, unique(safeFileName(name)));
  folders.set(undefined, unique(NOT_SURE));
  return sorted.map(({ photo: { file }, classId, unsure }) => ({
    path: unique(`${folders.get(unsure ? undefined : classId)}/${safeFileName(file.name)}`),
    file,
  }));
}

export const packing = new Packing();

export function downloadZip(): Promise<void> {
  const files = inFolders(results.value);
  return packing.start(fileName("zip"), (watching) => zipByReference(files, watching));
}

// Cleared photos take the zip's Cancel button with them.
effect(() => {
  if (sortedPhotos.value.length === 0) packing.cancel();
});
