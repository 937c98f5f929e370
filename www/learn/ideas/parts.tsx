// The frame and the controls that the figures share.
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { count } from "../../../library/text/format.ts";
import { classOf } from "../data.ts";
import { choosePhoto, chosenPhoto } from "../experiment.ts";
import { SPLIT_NAMES } from "../set-photo.tsx";
import type { LessonData } from "../types.ts";
import { isOwnModel, shownModel } from "./model.ts";

export interface FigureProps {
  data: LessonData;
}

interface IdeaProps {
  number?: number;
  title: string;
  text: ComponentChildren;
  children: ComponentChildren;
}

export function Idea({ number, title, text, children }: IdeaProps) {
  const id = useId();
  return (
    <section class="idea" aria-labelledby={id} data-testid={number && "idea"}>
      <div class="stack idea-text">
        <h3 id={id}>
          {number && <span>{number}</span>} {title}
        </h3>
        {text}
      </div>
      <div class="card stack">{children}</div>
    </section>
  );
}

interface SliderProps {
  label: string;
  /** The value in words. */
  shown: string;
  value: number;
  range: readonly [number, number];
  step?: number;
  testId: string;
  onInput: (value: number) => void;
}

export function Slider({
  label,
  shown,
  value,
  range: [min, max],
  step = 1,
  testId,
  onInput,
}: SliderProps) {
  return (
    <label class="field slider">
      <span>
        {label} <b aria-hidden="true">{shown}</b>
      </span>
      <input
        type="range"
        {...{ min, max, step, value }}
        aria-valuetext={shown}
        data-testid={testId}
        onInput={({ currentTarget }) => onInput(currentTarget.valueAsNumber)}
      />
    </label>
  );
}

export function PhotoSlider({ data }: FigureProps) {
  const { split, index } = chosenPhoto.value;
  return (
    <Slider
      label={`${SPLIT_NAMES[split]} photo`}
      shown={`${index}, ${classOf(data, split, index)}`}
      value={index}
      range={[0, data[split].labels.length - 1]}
      testId="photo-slider"
      onInput={(photo) => choosePhoto(split, photo)}
    />
  );
}

export function ModelName() {
  const whose = isOwnModel.value ? "Your run above" : "The default run";
  return (
    <p class="fine tabular">
      {whose}, after {count(shownModel.value?.iteration ?? 0)} iterations.
    </p>
  );
}

/** Where the pointer is in its element, from 0 to 1 each way. */
export function pointerShare(event: MouseEvent): [x: number, y: number] {
  const box = (event.currentTarget as Element).getBoundingClientRect();
  const within = (share: number) => Math.min(0.9999, Math.max(0, share));
  return [
    within((event.clientX - box.left) / box.width),
    within((event.clientY - box.top) / box.height),
  ];
}
