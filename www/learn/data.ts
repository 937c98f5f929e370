// Which set the lesson runs on: dropped files, else the course set, else the drawn one.
import { batch, computed, signal } from "@preact/signals";
import course from "../../data/course.json" with { type: "json" };
import { DownloadError, Transfer } from "../../library/photos/body.ts";
import type { Pixels } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { NOT_LOADED, onDemand } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { showToast } from "../ui/toast.ts";
import type { Engine } from "./engine.ts";
import { forgetSet, recallSet, rememberSet } from "./remembered.ts";
import type { LessonData, SplitName } from "./types.ts";
import workerUrl from "./worker.ts?worker&url";

export const engine = onDemand<Engine>(workerUrl);

export const lessonData = signal<LessonData | undefined>();
/** True while the set in use came from files that the user dropped. */
export const usingDropped = signal(false);
/** The course set's bytes, while they are on their way. */
export const setDownload = signal<{ loaded: number; total: number } | undefined>();
/** Why the set in use is not the one that was meant. */
export const setProblems = signal<{ file: string; message: string }[]>([]);

/** Whether the classes are the course's, which the built-in models know. */
export const isAboutCats = computed(
  () => !lessonData.value || lessonData.value.classes.join() === "non-cat,cat",
);

/** "Cat or not?", or "Rose or daisy?" */
export const question = computed(() => {
  const [no, yes = ""] = lessonData.value?.classes ?? [];
  return isAboutCats.value
    ? "Cat or not?"
    : `${yes.replace(/^./u, (first) => first.toUpperCase())} or ${no}?`;
});

async function openSet(file: Blob | undefined, dropped: boolean): Promise<void> {
  const data = await engine((remote) => remote.open(file));
  batch(() => {
    lessonData.value = data;
    usingDropped.value = dropped;
    if (dropped) setProblems.value = [];
  });
}

/** Switches to a set that the user gave, and keeps it for the next visit. */
export async function adoptSet(file: Blob): Promise<void> {
  await openLessonData();
  await openSet(file, true);
  await rememberSet(file).catch(() => {
    const text =
      "Your photos are in use, but this browser would not store them for your next visit.";
    showToast({ tone: "warning", text });
  });
}

async function servedSet(): Promise<Blob | undefined> {
  const { name, bytes: total } = course.converted;
  try {
    const onProgress = (loaded: number) => (setDownload.value = { loaded, total });
    return await new Transfer(`data/${name}`, { onProgress }).file;
  } catch (error) {
    if (error instanceof DownloadError && error.kind === "absent") return undefined;
    throw new Error(`They did not finish downloading. ${messageOf(error)}`);
  } finally {
    setDownload.value = undefined;
  }
}

const SOURCES = [
  // Where a browser blocks storage, nothing was remembered.
  { name: "The remembered files", dropped: true, get: () => recallSet().catch(() => undefined) },
  { name: "The course’s photos", dropped: false, get: servedSet },
];

async function openBestSet(): Promise<void> {
  const report = (file: string, error: unknown) => {
    setProblems.value = [...setProblems.value, { file, message: messageOf(error) }];
  };
  setProblems.value = [];
  // The worker's code loads while the photos do.
  engine((remote) => remote.rest(0)).catch(() => {});
  for (const { name, dropped, get } of SOURCES) {
    try {
      const file = await get();
      if (file) return await openSet(file, dropped);
    } catch (error) {
      if (messageOf(error) !== NOT_LOADED) report(name, error);
    }
  }
  await openSet(undefined, false).catch((error) => report("The lesson", error));
}

let opening: Promise<void> | undefined;

export function openLessonData(): Promise<void> {
  opening ??= whileBusy(openBestSet);
  return opening;
}

export const retryLessonData = (): Promise<void> => whileBusy(openBestSet);

export function forgetDroppedSet(): Promise<void> {
  return whileBusy(async () => {
    await forgetSet().catch(() => {});
    await openBestSet();
  });
}

export function photoOf(data: LessonData, split: SplitName, index: number): Pixels {
  const [height, width, channels] = data.shape;
  const size = height * width * channels;
  return { width, height, rgb: data[split].pixels.subarray(index * size, (index + 1) * size) };
}

export const classOf = (data: LessonData, split: SplitName, index: number): string =>
  data.classes[data[split].labels[index] ? 1 : 0];

/** The first `each` photos of both classes, taking turns. */
export function fewPhotos(data: LessonData, split: SplitName, each: number): number[] {
  const { labels } = data[split];
  const [ones = [], zeros = []] = [1, 0].map((label) =>
    [...labels.keys()].filter((index) => labels[index] === label),
  );
  const pairs = Array.from({ length: each }, (_, place) => [ones[place], zeros[place]]);
  return pairs.flat().filter((index) => index !== undefined);
}

export function setName(id: string): string {
  return id === "course" || id === "drawn"
    ? `the ${id} set`
    : `a set of someone’s own photos (${id})`;
}
