import { signal } from "@preact/signals";
import type { Progress } from "../../photos/types.ts";
import { safeFileName, uniqueNames } from "../../project/file-names.ts";
import { classById, projectName } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { toCsv } from "../../ui/csv.ts";
import { download } from "../../ui/download.ts";
import { messageOf } from "../../ui/format.ts";
import { type Result, results } from "./results.ts";
import { sortProblem } from "./sorting.ts";

export const NOT_SURE = "Not sure";

export const classNameOf = ({ classId }: Result): string =>
  classById.value.get(classId)?.name ?? "";

const fileName = (extension: string) => safeFileName(`${projectName.value} sorted.${extension}`);

export function downloadCsv(): void {
  const rows = results.value.map((result) => {
    const { entry, probability, unsure, corrected } = result;
    return [entry.path, classNameOf(result), Number(probability.toFixed(6)), unsure, corrected];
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
  return sorted.map(({ entry: { file }, classId, unsure }) => ({
    path: unique(`${folders.get(unsure ? undefined : classId)}/${safeFileName(file.name)}`),
    file,
  }));
}

export const packing = signal<{ progress: Progress; cancel(): void } | undefined>();

export function downloadZip(): Promise<void> {
  const [name, files] = [fileName("zip"), inFolders(results.value)];
  const job = new AbortController();
  let packed = 0;
  const onFile = (done: number) => {
    packed = done;
    packing.value = { progress: { done, total: files.length }, cancel: () => job.abort() };
  };
  sortProblem.value = undefined;
  onFile(0);
  return whileBusy(async () => {
    try {
      const { zipByReference } = await import("./zip.ts");
      download(name, await zipByReference(files, { signal: job.signal, onFile }));
    } catch (error) {
      if (job.signal.aborted) return;
      sortProblem.value = `The zip stopped at “${files[packed]?.file.name}”. Was it moved or changed after it was sorted? ${messageOf(error)}`;
    } finally {
      packing.value = undefined;
    }
  });
}
