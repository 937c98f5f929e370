import { useMemo } from "preact/hooks";
import { PixelsCanvas } from "../photos/pixels-canvas.tsx";
import { classOf, photoOf } from "./data.ts";
import type { LessonData, SplitName } from "./types.ts";

interface Props {
  data: LessonData;
  split: SplitName;
  index: number;
}

export const SPLIT_NAMES = { train: "Training", test: "Test" } as const;

/** One photo of the lesson's set. */
export function SetPhoto({ data, split, index }: Props) {
  const pixels = useMemo(() => photoOf(data, split, index), [data, split, index]);
  const label = `${SPLIT_NAMES[split]} photo ${index}: ${classOf(data, split, index)}`;
  return <PixelsCanvas pixels={pixels} label={label} />;
}
