import type { CostHistory, Evaluation, SplitName } from "../../pkg/whisker.js";

export type { SplitName };

export type LearnFeatures = "pixels" | "fast";

export const FEATURE_NAMES = { pixels: "Raw pixels", fast: "Fast features" } as const;

export interface PhotoSet {
  pixels: Uint8Array;
  labels: Uint8Array;
}

/** The set that the lesson runs on. */
export interface LessonData extends Record<SplitName, PhotoSet> {
  /** `course`, `drawn`, or a checksum for any other. Links carry it. */
  id: string;
  /** The converted file. The drawn set has none. */
  file: Blob | undefined;
  classes: [string, string];
  shape: [height: number, width: number, channels: number];
}

export interface LearnModel {
  w: Float64Array;
  b: number;
  iteration: number;
  classes: [string, string];
}

/** A run as it stands. */
export interface Snapshot {
  iteration: number;
  costs: number[];
  history: CostHistory;
  evaluation: Evaluation;
  w: Float64Array;
  b: number;
}
