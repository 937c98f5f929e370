import { effect } from "@preact/signals";
import { zipByReference } from "../../../library/import/zip/write.ts";
import { toCsv } from "../../../library/text/csv.ts";
import { safeFileName, uniqueNames } from "../../../library/text/file-names.ts";
import { classFolders, SORTED_COLUMNS, sortedRow } from "../../../library/text/sorted.ts";
import { classById, projectName } from "../../project/store.ts";
import { download } from "../../ui/download.ts";
import { Packing } from "../parts/packing.tsx";
import { classNameOf, type Result, results } from "./results.ts";
import { sortedPhotos } from "./sorting.ts";

const fileName = (extension: string) => safeFileName(`${projectName.value} sorted.${extension}`);

export function downloadCsv(): void {
  const rows = results.value.map((result) =>
    sortedRow(result.photo.path, { ...result, label: classNameOf(result) }),
  );
  download(fileName("csv"), toCsv([SORTED_COLUMNS, ...rows]));
}

function inFolders(sorted: readonly Result[]) {
  const unique = uniqueNames();
  const folderOf = classFolders(Array.from(classById.value.values(), ({ name }) => name));
  return sorted.map((result) => {
    const folder = folderOf({ ...result, label: classNameOf(result) });
    const { file } = result.photo;
    return { path: unique(`${folder}/${safeFileName(file.name)}`), file };
  });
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
