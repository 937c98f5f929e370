// Which set the lesson runs on: dropped files, else the course set, else the drawn one.
import { signal } from "@preact/signals";
import course from "../../data/course.json" with { type: "json" };
import type { Pixels } from "../photos/types.ts";
import { whileBusy } from "../status.ts";
import { onDemand } from "../ui/connection.ts";
import { messageOf } from "../ui/format.ts";
import type { Engine } from "./engine.ts";
import { forgetSet, recallSet } from "./remembered.ts";
import type { LessonData, SplitName } from "./types.ts";
import workerUrl from "./worker.ts?worker&url";

export const engine = onDemand<Engine>(workerUrl);

export const lessonData = signal<LessonData | undefined>();
/** True while the set in use came from files that the user dropped. */
export const usingDropped = signal(false);
export const dataProblems = signal<{ file: string; message: string }[]>([]);

export async function openSet(file: Blob | undefined, dropped: boolean): Promise<void> {
  lessonData.value = await engine((remote) => remote.open(file));
  usingDropped.value = dropped;
}

async function servedSet(): Promise<Blob | undefined> {
  const response = await fetch(`data/${course.converted.name}`);
  // Some hosts answer for a missing file with their front page.
  const isPage = response.headers.get("content-type")?.includes("html");
  return response.ok && !isPage ? response.blob() : undefined;
}

async function openBestSet(): Promise<void> {
  const sources = [
    { name: "The remembered files", dropped: true, get: recallSet },
    { name: course.converted.name, dropped: false, get: servedSet },
  ];
  const report = (file: string) => (error: unknown) => {
    dataProblems.value = [...dataProblems.value, { file, message: messageOf(error) }];
  };
  // The worker's code loads while the photos do.
  engine((remote) => remote.rest(0)).catch(() => {});
  for (const { name, dropped, get } of sources) {
    const file = await get().catch(() => undefined);
    if (file && (await openSet(file, dropped).then(() => true, report(name)))) return;
  }
  await openSet(undefined, false).catch(report("The lesson"));
}

let opening: Promise<void> | undefined;

export function openLessonData(): Promise<void> {
  opening ??= whileBusy(openBestSet);
  return opening;
}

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

export function setName(id: string): string {
  return id === "course" || id === "drawn" ? `the ${id} set` : `dropped files (${id})`;
}
