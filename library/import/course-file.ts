import type { CourseFile, Split } from "../../pkg/whisker-hdf5.js";
import { inOwnWorker, notLoaded } from "../workers/connection.ts";
import type { Api } from "./course-file.worker.ts";
import workerUrl from "./course-file.worker.ts?worker&url";
import { checkRoom, MAX_COURSE_FILE_BYTES } from "./limits.ts";
import { cleanName } from "./names.ts";
import { type Plan, type Planned, planOf } from "./plan.ts";

const read = (file: File, signal: AbortSignal) =>
  inOwnWorker<Api, CourseFile>(
    workerUrl,
    async (remote) => {
      await remote.start().catch(notLoaded);
      return remote.read(file);
    },
    signal,
  );

function photosOf(split: Split | undefined, heldOut: boolean, classes: string[], file: File) {
  if (!split) return [];
  const { width, height, pixels, labels } = split;
  const size = width * height * 3;
  const planned = Array.from(labels, (label, index): Planned => {
    const name = `${heldOut ? "test" : "train"} ${index}`;
    return {
      path: `${file.name}/${name}`,
      name,
      className: cleanName(classes[label] ?? "") || String(label),
      heldOut,
      source: () => ({ width, height, rgb: pixels.subarray(index * size, (index + 1) * size) }),
    };
  });
  return classes.flatMap((_, label) => planned.filter((_, index) => labels[index] === label));
}

/** A course-style HDF5 file. Its test set is held out. */
export async function planCourseFile(file: File, signal: AbortSignal): Promise<Plan> {
  if (file.size > MAX_COURSE_FILE_BYTES) {
    throw new Error(`This file is larger than ${MAX_COURSE_FILE_BYTES / 2 ** 30} GB, the limit.`);
  }
  const { classes, train, test } = await read(file, signal);
  checkRoom({ photos: (train?.count ?? 0) + (test?.count ?? 0) });
  return planOf([...photosOf(train, false, classes, file), ...photosOf(test, true, classes, file)]);
}
