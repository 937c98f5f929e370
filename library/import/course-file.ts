import { host } from "#workers/host";
import type { Split } from "../../pkg/whisker-hdf5.js";
import { hdf5Worker } from "../workers/wasm.ts";
import { checkRoom, MAX_COURSE_FILE_BYTES } from "./limits.ts";
import { cleanName } from "./names.ts";
import type { Planned } from "./plan.ts";
import type { GivenFile } from "./source-file.ts";

function photosOf(split: Split | undefined, heldOut: boolean, classes: string[], path: string) {
  if (!split) return [];
  const { width, height, pixels, labels } = split;
  const size = width * height * 3;
  const planned = Array.from(labels, (label, index): Planned => {
    const name = `${heldOut ? "test" : "train"} ${index}`;
    return {
      path: `${path}/${name}`,
      name,
      className: cleanName(classes[label] ?? "") || String(label),
      heldOut,
      source: () => ({ width, height, rgb: pixels.subarray(index * size, (index + 1) * size) }),
    };
  });
  return classes.flatMap((_, label) => planned.filter((_, index) => labels[index] === label));
}

/** A course-style HDF5 file. Its test set is held out. */
export async function readCourseFile(
  { path, file }: GivenFile,
  signal?: AbortSignal,
): Promise<Planned[]> {
  if (file.size > MAX_COURSE_FILE_BYTES) {
    throw new Error(`This file is larger than ${MAX_COURSE_FILE_BYTES / 2 ** 30} GB, the limit.`);
  }
  const contents = await host.sendable(file);
  const { classes, train, test } = await hdf5Worker((remote) => remote.read(contents), signal);
  checkRoom({ photos: (train?.count ?? 0) + (test?.count ?? 0) });
  return [...photosOf(train, false, classes, path), ...photosOf(test, true, classes, path)];
}
