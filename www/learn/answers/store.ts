// What the answers column holds. It outlives the view, and is light enough for the first screen.
import { signal, batch as together } from "@preact/signals";
import type { PhotoSource, Pixels, Progress } from "../../../library/photos/types.ts";
import type { LearnFeatures } from "../types.ts";

export interface Question {
  path: string;
  source: PhotoSource;
}

/** Keys fall from the latest drop's first file to the earliest drop's last. */
export interface Asked extends Question {
  key: number;
}

/** What one model was given for one photo. */
export interface Input {
  kind: LearnFeatures;
  x: Float32Array;
  seen: Pixels;
}

/** All that is kept of a photo that is not on show: its lines in the CSV, and who gave them. */
export interface Scored {
  rows: (string | number)[][];
  models: object;
}

export type Outcome = { inputs: Input[] } | { problem: string };
export type Entry = Asked & { outcome: Outcome | Scored };

/** Each photo on show holds its pictures and features, so their number is capped. */
export const MAX_SHOWN = 250;

/** Every file that has been read, in the order of the keys. */
export const entries = signal<Entry[]>([]);
/** The files that a cancelled drop did not get to. */
export const cancelled = signal<Asked[]>([]);

export const batch = signal<{ progress: Progress; cancel(): void } | undefined>();

/** Why an answer is lacking, when no one photo is at fault. */
export const warning = signal<string | undefined>();

export function clear(): void {
  together(() => {
    entries.value = [];
    cancelled.value = [];
  });
}
