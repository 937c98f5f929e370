// What the library and the command tell of a training.
import type { FeatureKind, Report } from "../../pkg/whisker-vision.js";
import { counted, listed } from "../text/format.ts";
import { reportLines } from "../text/report.ts";
import { coverageInWords } from "../training/coverage.ts";
import type { Fit, LabelledPhoto } from "../training/fit.ts";

export interface TrainingProgress {
  /** `auto` goes through both stages again if it tries a second network. */
  stage: "photos" | "training";
  features: FeatureKind;
  done: number;
  total: number;
  /** Unknown until a few photos are done. */
  secondsLeft?: number;
}

export interface LeftOut {
  path: string;
  reason: string;
}

/** The page's report. It knows a class by its place in `labels`, and a photo by its place in `photos`. */
export interface TrainingReport extends Report {
  /** The whole report in plain words. */
  text: string;
  labels: string[];
  /** `index` is the photo's place among those that were given. */
  photos: { index: number; path: string; label: string; heldOut: boolean }[];
  unread: LeftOut[];
  duplicates: LeftOut[];
  warnings: string[];
}

const DOUBTS_NAMED = 10;

type Given = LabelledPhoto & { index: number };

/** @internal A program's photo may have no path. */
export const nameOf = ({ path, index }: Pick<Given, "path" | "index">) =>
  path || `example ${index}`;

/** @internal `offered` are the photos that `fit` was given. */
export function reportOf(
  { report, labels, photos, warning }: Fit<Given>,
  offered: readonly Given[],
  { unread, duplicates }: Pick<TrainingReport, "unread" | "duplicates">,
): TrainingReport {
  const untaught = [...new Set(offered.map(({ label }) => label))].filter(
    (label) => !labels.includes(label),
  );
  const warnings = [
    ...untaught.map(
      (label) => `“${label}” has only held-out photos, so the model does not know it.`,
    ),
    ...(warning ? [warning] : []),
  ];
  const leftOut = [
    unread.length && `Left out ${counted(unread.length, "photo")} that could not be read.`,
    duplicates.length && `Left out ${counted(duplicates.length, "duplicate")}.`,
  ].filter(Boolean);
  const names = photos.map(nameOf);
  const doubts = report.doubts
    .filter(({ margin }) => margin < 0)
    .slice(0, DOUBTS_NAMED)
    .map(
      ({ photo, suggestion }) =>
        `  ${names[photo]} is labelled “${photos[photo]?.label}”, but looks like “${labels[suggestion]}”`,
    );
  const lines = [
    ...reportLines(report, labels, names),
    ...(doubts.length ? ["", "Check these labels:", ...doubts] : []),
    "",
    `The model uses the ${listed(report.settings.kinds)} features. ${coverageInWords(report.coverage)}`,
    ...leftOut,
    ...warnings,
  ];
  return {
    text: lines.join("\n"),
    labels,
    ...report,
    photos: photos.map(({ index, path, label, heldOut }) => ({ index, path, label, heldOut })),
    unread,
    duplicates,
    warnings,
  };
}
