// The way in for files that may be a data set. What reads them loads when the first one arrives.
import { messageOf } from "../../library/text/format.ts";
import { showToast } from "../ui/toast.ts";
import { isHdf5 } from "./course-files.ts";

export interface FileProblem {
  file: string;
  message: string;
}

let withdrawals: (() => void)[] = [];

/** Files may be dropped anywhere on a long page, so what is wrong with them shows in a toast. */
export async function takeAsData(files: File[]): Promise<void> {
  const problems = await import("./dropped-set.ts").then(
    ({ openDroppedFiles }) => openDroppedFiles(files),
    (error) => files.map(({ name }) => ({ file: name, message: messageOf(error) })),
  );
  for (const withdraw of withdrawals) withdraw();
  withdrawals = problems.map(({ file, message }) =>
    showToast({ tone: "error", text: `${file}: ${message}`, testId: "problem", file }),
  );
}

async function isMeantAsData(file: File): Promise<boolean> {
  if (await isHdf5(file)) return true;
  if (!/\.(h5|hdf5)$/i.test(file.name)) return false;
  // A photo is a photo under any name. Anything else so named deserves a message about HDF5.
  try {
    await (await import("../../library/photos/read.ts")).readPhoto(file, { features: [] });
    return false;
  } catch {
    return true;
  }
}

/** Takes the HDF5 files for the lesson, and returns the rest. */
export async function offerDataFiles(files: File[]): Promise<File[]> {
  const isData: boolean[] = [];
  // A few at a time: thousands of reads at once would hold up the page.
  for (let start = 0; start < files.length; start += 50) {
    isData.push(...(await Promise.all(files.slice(start, start + 50).map(isMeantAsData))));
  }
  if (isData.includes(true)) await takeAsData(files.filter((_, index) => isData[index]));
  return files.filter((_, index) => !isData[index]);
}
