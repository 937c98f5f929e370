import type { CostHistory, Evaluation, SplitName } from "../../pkg/whisker-trainer.js";

export type { SplitName };

/** The photos that users drop are shrunk to this, so the lesson's must be too. */
export const SIDE = 64;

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
  /** The learning rate of a model that the user trained. */
  rate?: number;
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
