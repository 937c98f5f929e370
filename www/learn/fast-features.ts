import builtIn from "../../data/models/cat-fast.json";
import { readPhotos } from "../../library/photos/read.ts";
import type { Progress } from "../../library/photos/types.ts";
import { engine, lessonData, photoOf } from "./data.ts";
import type { LessonData } from "./types.ts";

/** The built-in model's inputs. The values after them describe texture, which photos of 64 × 64 lack. */
const LENGTH = builtIn.w.length;

let described: LessonData | undefined;

/** Gives the engine the `fast` features of every photo of the set, unless it has them. */
export async function addFastFeatures(
  data: LessonData,
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<void> {
  if (described === data) return;
  const photos = (["train", "test"] as const).flatMap((split) =>
    Array.from(data[split].labels, (_, index) => photoOf(data, split, index)),
  );
  const all = new Float32Array(photos.length * LENGTH);
  await readPhotos(photos, {
    features: ["fast"],
    signal,
    onProgress,
    source: (photo) => photo,
    onPhoto: (_, { features }, index) => all.set(features.fast.subarray(0, LENGTH), index * LENGTH),
    onProblem: (_, error) => Promise.reject(error),
  });
  const boundary = data.train.labels.length * LENGTH;
  if (data !== lessonData.peek()) throw new Error("The photos have changed.");
  await engine((remote) => remote.useFeatures(all.slice(0, boundary), all.slice(boundary)));
  described = data;
}
