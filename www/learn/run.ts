// The run on the first screen: train, pause, resume, step and reset.
import { batch, effect, signal } from "@preact/signals";
import type { Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { NOT_LOADED } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { engine, lessonData, openLessonData } from "./data.ts";
import { settings } from "./experiment.ts";
import type { LearnFeatures, LearnModel, LessonData, Snapshot } from "./types.ts";

const PACED_MS = 2000;
const FRAME_MS = 16;

export interface Plan {
  rate: number;
  iterations: number;
  features: LearnFeatures;
}

export interface Run extends Snapshot {
  plan: Plan;
}

export const run = signal<Run | undefined>();
export const running = signal(false);
export const instant = signal(false);
export const runProblem = signal<string | undefined>();
export const featureProgress = signal<Progress | undefined>();
/** The user's own models. They change when a run rests, not at each of its frames. */
export const trained = signal<Partial<Record<LearnFeatures, LearnModel>>>({});

/** Whoever holds this may publish results. Each new command takes it from the last. */
let turn = new AbortController();
let hasFeatures: LessonData | undefined;
let pausing = false;

function takeTurn(): AbortSignal {
  turn.abort();
  turn = new AbortController();
  pausing = false;
  batch(() => {
    running.value = false;
    featureProgress.value = undefined;
    runProblem.value = undefined;
  });
  return turn.signal;
}

const planned = (): Plan => ({
  rate: settings.rate.value,
  iterations: settings.iterations.value,
  features: settings.features.value,
});

async function begin(plan: Plan, data: LessonData, signal: AbortSignal): Promise<void> {
  if (plan.features === "fast" && hasFeatures !== data) {
    const { fastFeatures } = await import("./fast-features.ts");
    signal.throwIfAborted();
    const features = await fastFeatures(data, signal, (progress) => {
      if (!signal.aborted) featureProgress.value = progress;
    });
    featureProgress.value = undefined;
    await engine((remote) => remote.useFeatures(...features));
    hasFeatures = data;
  }
  signal.throwIfAborted();
  const { features, rate: learningRate, iterations } = plan;
  await engine((remote) => remote.begin(features, { learningRate, iterations, history: true }));
}

async function advance(plan: Plan, until: number, signal: AbortSignal): Promise<Run> {
  const from = run.value?.iteration ?? 0;
  const started = performance.now();
  for (;;) {
    signal.throwIfAborted();
    const due = from + Math.ceil((plan.iterations * (performance.now() - started + 1)) / PACED_MS);
    const target = instant.value ? until : Math.min(until, due);
    const snapshot = await engine((remote) => remote.advance(target));
    signal.throwIfAborted();
    run.value = { ...snapshot, plan };
    if (snapshot.iteration >= until || pausing) return run.value;
    if (!instant.value) await engine((remote) => remote.rest(FRAME_MS));
  }
}

/** Goes on with `current`, or with none starts from zeros, for `steps` iterations at most. */
function proceed(current: Run | undefined, steps: number): Promise<void> {
  const [plan, signal] = [current?.plan ?? planned(), takeTurn()];
  running.value = true;
  run.value = current;
  return whileBusy(async () => {
    try {
      await openLessonData();
      signal.throwIfAborted();
      const data = lessonData.value;
      if (!data) throw new Error(NOT_LOADED);
      if (!current) await begin(plan, data, signal);
      const until = steps === 1 ? (current?.iteration ?? 0) + 1 : plan.iterations;
      const { w, b, iteration } = await advance(plan, until, signal);
      trained.value = {
        ...trained.value,
        [plan.features]: { w, b, iteration, classes: data.classes },
      };
    } catch (error) {
      if (!signal.aborted) runProblem.value = messageOf(error);
    }
    if (signal.aborted) return;
    running.value = false;
    featureProgress.value = undefined;
  });
}

export const train = (): Promise<void> => proceed(undefined, Number.POSITIVE_INFINITY);

export const resume = (): Promise<void> => proceed(run.value, Number.POSITIVE_INFINITY);

/** One more iteration of this run, or the first of a new one if the settings have changed. */
export function step(): Promise<void> {
  const isSame = JSON.stringify(run.value?.plan) === JSON.stringify(planned());
  return proceed(isSame ? run.value : undefined, 1);
}

export function pause(): void {
  pausing = true;
}

/** Gives up a run that has not begun. Earlier models stay. */
export function cancel(): void {
  takeTurn();
}

export function reset(): void {
  takeTurn();
  run.value = undefined;
  trained.value = {};
}

// Nothing learnt on one set may show beside another. A run may be waiting for the first, though.
let hadSet = false;
effect(() => {
  if (!lessonData.value) return;
  if (hadSet) reset();
  hadSet = true;
});
