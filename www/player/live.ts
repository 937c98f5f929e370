// The camera's answers, and what they set off.
import { batch, signal } from "@preact/signals";
import { photoNow } from "../../library/inputs.ts";
import { NOT_SURE } from "../../library/text/sorted.ts";
import { every } from "../../library/workers/pace.ts";
import type { Classification } from "../../pkg/whisker-vision.js";
import { actionsOf, speak } from "./actions.ts";
import { sendLine } from "./devices/serial.ts";
import { answerFrames } from "./frames.ts";
import type { OpenModel } from "./model.ts";
import { Steady, UNSURE } from "./steady.ts";

export interface LiveAnswer {
  model: OpenModel;
  /** The place of the class on show, or `UNSURE`. */
  shown: number;
  /** The mean of the latest frames. */
  probabilities: readonly number[];
  /** How many frames have been answered. */
  frames: number;
}

/** Numbers that change faster than this cannot be read. */
const REFRESH_MS = 150;

export const live = signal<LiveAnswer | undefined>();

/** How often each class has appeared, by its id. */
export const appearances = signal<ReadonlyMap<string, number>>(new Map());

/** The id of the class that last appeared. A better model of the same classes carries on from it. */
let lastId: string | undefined;

function act(model: OpenModel, shown: number): void {
  const [id = "", label = NOT_SURE] = [model.classIds[shown], model.labels[shown]];
  if (id === lastId) return;
  lastId = id;
  sendLine(label);
  if (shown === UNSURE) return;
  const counts = appearances.peek();
  appearances.value = new Map(counts).set(id, (counts.get(id) ?? 0) + 1);
  if (actionsOf(model)[shown]?.speaks) speak(label);
}

/** With the camera off nothing is seen, and a device must not go on acting as if it were. */
export function forgetLiveAnswer(): void {
  if (lastId) sendLine(NOT_SURE);
  lastId = undefined;
  live.value = undefined;
}

/** A slow model would keep every core busy, so it leaves half of them to the picture. */
function lanesFor({ features }: OpenModel): number {
  const cores = Math.min(navigator.hardwareConcurrency, 4);
  return features.includes("sharp") ? Math.max(1, Math.floor(cores / 2)) : cores + 1;
}

/** Answers the video's frames until the signal aborts. */
export function watch(video: HTMLVideoElement, model: OpenModel, signal: AbortSignal) {
  const [steady, isDue] = [new Steady(), every(REFRESH_MS)];
  let recent: Classification[] = [];
  let frames = 0;

  async function answerFrame(): Promise<void> {
    const answer = await model.pooled.classify(photoNow(video), { urgent: true });
    if (signal.aborted) return;
    frames++;
    recent.push(answer);
    const shown = steady.add(
      answer.unsure ? UNSURE : answer.probabilities.indexOf(answer.probability),
    );
    const isNew = shown !== live.peek()?.shown;
    if (!isNew && !isDue()) return;
    const probabilities = model.labels.map(
      (_, place) =>
        recent.reduce((sum, each) => sum + (each.probabilities[place] ?? 0), 0) / recent.length,
    );
    recent = [];
    batch(() => {
      live.value = { model, shown, probabilities, frames };
      act(model, shown);
    });
  }

  return answerFrames(video, lanesFor(model), answerFrame, signal);
}
