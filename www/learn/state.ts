// What the rest of Learn offers to the answers column.
import { isHdf5 } from "./course-files.ts";

export { trained } from "./run.ts";
export type { LearnModel } from "./types.ts";

async function isMeantAsData(file: File): Promise<boolean> {
  if (await isHdf5(file)) return true;
  if (!/\.(h5|hdf5)$/i.test(file.name)) return false;
  // A photo is a photo under any name. Anything else so named deserves a message about HDF5.
  const { readPhoto } = await import("../photos/read.ts");
  return readPhoto(file, { features: [] }).then(
    () => false,
    () => true,
  );
}

/** Takes the HDF5 files for the lesson, and returns the rest. */
export async function offerDataFiles(files: File[]): Promise<File[]> {
  const isData: boolean[] = [];
  // A few at a time: thousands of reads at once would hold up the page.
  for (let start = 0; start < files.length; start += 50) {
    isData.push(...(await Promise.all(files.slice(start, start + 50).map(isMeantAsData))));
  }
  if (isData.includes(true)) {
    const { useDroppedFiles } = await import("./dropped-set.ts");
    await useDroppedFiles(files.filter((_, index) => isData[index]));
  }
  return files.filter((_, index) => !isData[index]);
}
