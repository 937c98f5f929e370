// The run on the first screen. The settings say which run it is, and the buttons say how far it
// goes. All else follows from those two, so no result can stand under settings that did not give it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Progress } from "../../library/photos/types.ts";
import { messageOf } from "../../library/text/format.ts";
import { NOT_LOADED } from "../../library/workers/connection.ts";
import { whileBusy } from "../status.ts";
import { engine, lessonData, openLessonData } from "./data.ts";
import { openedLink, settings } from "./experiment.ts";
import { fieldProblem } from "./fields.ts";
import { DEFAULTS, MAX_ITERATIONS } from "./link.ts";
import type { LearnFeatures, LessonData, Snapshot } from "./types.ts";

const PACED_MS = 2000;
const FRAME_MS = 16;
const TO_THE_END = Number.POSITIVE_INFINITY;

export interface Plan {
  rate: number;
  iterations: number;
  features: LearnFeatures;
  data: LessonData | undefined;
}

export interface Run extends Snapshot {
  plan: Plan;
}

interface Goal {
  /** The iteration to stop at, if the plan does not end sooner. */
  until: number;
  /** From this iteration on, it goes slowly enough to watch. */
  pacedFrom?: number;
  /** The page started it, not the user. */
  onArrival?: boolean;
}

const plan = computed<Plan | undefined>(() => {
  if (fieldProblem.value) return undefined;
  const { rate, iterations, features } = settings;
  const data = lessonData.value;
  return { rate: rate.value, iterations: iterations.value, features: features.value, data };
});

const goal = signal<Goal | undefined>();
const latest = signal<Run | undefined>();
const failure = signal<{ plan: Plan; goal: Goal; message: string } | undefined>();

export const instant = signal(false);
export const featureProgress = signal<Progress | undefined>();

export const run = computed(() => (latest.value?.plan === plan.value ? latest.value : undefined));

export const runProblem = computed(() => {
  const failed = failure.value;
  return failed?.plan === plan.value && failed?.goal === goal.value ? failed?.message : undefined;
});

const endOf = (plan: Plan, goal: Goal) => Math.min(goal.until, plan.iterations);

export const running = computed(() => {
  if (!plan.value || !goal.value || runProblem.value) return false;
  return run.value?.iteration !== endOf(plan.value, goal.value);
});

async function prepare({ data, features }: Plan, signal: AbortSignal): Promise<void> {
  // When the photos arrive, a plan with them takes this one's place.
  await openLessonData();
  signal.throwIfAborted();
  if (!data) throw new Error(NOT_LOADED);
  if (features === "pixels") return;
  const { addFastFeatures } = await import("./fast-features.ts");
  await addFastFeatures(data, signal, (progress) => {
    if (!signal.aborted) featureProgress.value = progress;
  });
}

async function pursue(plan: Plan, wanted: Goal, signal: AbortSignal): Promise<void> {
  await prepare(plan, signal);
  const { rate: learningRate, iterations, features } = plan;
  const { pacedFrom, ...unpaced } = wanted;
  const [end, started] = [endOf(plan, wanted), performance.now()];
  for (;;) {
    signal.throwIfAborted();
    const isPaced = pacedFrom !== undefined && !instant.value;
    const due = Math.ceil((iterations * (performance.now() - started + 1)) / PACED_MS);
    const target = isPaced ? Math.min(end, pacedFrom + due) : end;
    const snapshot = await engine((remote) =>
      remote.advance(features, { learningRate, iterations, history: true }, target),
    );
    signal.throwIfAborted();
    latest.value = { ...snapshot, plan };
    if (snapshot.iteration === end) break;
    if (isPaced) await engine((remote) => remote.rest(FRAME_MS));
  }
  // It has been watched. After a change of setting, the result shows at once.
  goal.value = unpaced;
}

effect(() => {
  const [planned, wanted] = [plan.value, goal.value];
  if (!planned || !wanted || !running.peek()) return;
  const job = new AbortController();
  untracked(() =>
    whileBusy(() =>
      pursue(planned, wanted, job.signal).catch((error) => {
        if (!job.signal.aborted)
          failure.value = { plan: planned, goal: wanted, message: messageOf(error) };
      }),
    ),
  );
  return () => {
    job.abort();
    featureProgress.value = undefined;
  };
});

/** The user's last run on each kind of features. It changes when a run rests, not at each frame. */
export const restedRuns = signal<Partial<Record<LearnFeatures, Run>>>({});

effect(() => {
  const rested = running.value ? undefined : run.value;
  if (!rested || restedRuns.peek()[rested.plan.features] === rested) return;
  // A run that nobody asked for must not take the answers away from the built-in models.
  const isDefault = (["rate", "iterations", "features"] as const).every(
    (key) => rested.plan[key] === DEFAULTS[key],
  );
  if (goal.value?.onArrival && isDefault) return;
  restedRuns.value = { ...restedRuns.peek(), [rested.plan.features]: rested };
});

function start(wanted: Goal | undefined): void {
  batch(() => {
    latest.value = undefined;
    goal.value = wanted;
  });
}

const reached = () => run.value?.iteration ?? 0;

export const train = (): void => start({ until: TO_THE_END, pacedFrom: 0 });

export function resume(): void {
  goal.value = { until: TO_THE_END, pacedFrom: reached() };
}

export function pause(): void {
  goal.value = { until: Math.max(reached(), 1) };
}

/** One more iteration. After the last, the plan grows by one. */
export function step(): void {
  const isStepping = running.value && goal.value?.pacedFrom === undefined;
  const stepsAsked = isStepping ? Math.min(goal.value?.until ?? 0, settings.iterations.value) : 0;
  const until = Math.min(Math.max(reached(), stepsAsked) + 1, MAX_ITERATIONS);
  batch(() => {
    settings.iterations.value = Math.max(settings.iterations.value, until);
    goal.value = { until };
  });
}

/** Gives up a run that has not begun. Earlier models stay. */
export const cancel = (): void => start(undefined);

export function reset(): void {
  start(undefined);
  restedRuns.value = {};
}

effect(() => {
  if (openedLink.value) start({ until: TO_THE_END });
});

let hasArrived = false;

/** Starts the default run when the view first shows, unless a link has started its own. */
export function trainOnArrival(): void {
  const isWanted = !hasArrived && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  hasArrived = true;
  if (isWanted) goal.value ??= { until: TO_THE_END, pacedFrom: 0, onArrival: true };
}
