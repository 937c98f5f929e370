// What the answers column shows. It outlives the view, and is light enough for the first screen.
import { signal } from "@preact/signals";
import type { Pixels, Progress } from "../../photos/types.ts";
import type { LearnFeatures } from "../types.ts";

/** What one model was given for one photo. */
export interface Input {
  kind: LearnFeatures;
  x: Float32Array;
  seen: Pixels;
}

export type Entry = { key: number; path: string } & ({ inputs: Input[] } | { problem: string });

/** Each photo on show holds its pictures and features, so their number is capped. */
export const MAX_SHOWN = 250;

/** The latest drop first, each in the order given. */
export const entries = signal<Entry[]>([]);

/** How many photos of the latest drop there was no room to show, and their CSV rows. */
export interface Overflow {
  photos: number;
  rows: (string | number)[][];
}

export const overflow = signal<Overflow>({ photos: 0, rows: [] });

export const batch = signal<{ progress: Progress; cancel(): void } | undefined>();

/** Why an answer is lacking, when no one photo is at fault. */
export const warning = signal<string | undefined>();

export function show(fresh: Entry[]): void {
  entries.value = [...entries.value, ...fresh].sort((a, b) => b.key - a.key).slice(0, MAX_SHOWN);
}

export function clear(): void {
  entries.value = [];
  overflow.value = { photos: 0, rows: [] };
}
