// What the answers column shows. It outlives the view, and is light enough for the first screen.
import { signal } from "@preact/signals";
import type { PhotoSource, Pixels, Progress } from "../../../library/photos/types.ts";
import type { LearnFeatures } from "../types.ts";

export interface Question {
  path: string;
  source: PhotoSource;
}

/** What one model was given for one photo. */
export interface Input {
  kind: LearnFeatures;
  x: Float32Array;
  seen: Pixels;
}

export type Outcome = { inputs: Input[] } | { problem: string };
export type Entry = { key: number; path: string } & Outcome;

/** Each photo on show holds its pictures and features, so their number is capped. */
export const MAX_SHOWN = 250;

/** The latest drop first, each in the order given. */
export const entries = signal<Entry[]>([]);

/** A photo of the latest drop that there was no room to show. */
export interface Unshown extends Question {
  key: number;
  /** Its lines in the CSV, and the models that gave them. */
  rows: (string | number)[][];
  models: object;
}

export const overflow = signal<Unshown[]>([]);

export const batch = signal<{ progress: Progress; cancel(): void } | undefined>();

/** Why an answer is lacking, when no one photo is at fault. */
export const warning = signal<string | undefined>();

export const inOrder = <T extends { key: number }>(photos: T[]): T[] =>
  photos.toSorted((a, b) => b.key - a.key);

export function show(fresh: Entry[]): void {
  entries.value = inOrder([...entries.value, ...fresh]).slice(0, MAX_SHOWN);
}

export function clear(): void {
  entries.value = [];
  overflow.value = [];
}
