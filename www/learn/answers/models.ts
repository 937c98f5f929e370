// Which model answers: the user's own, or else a ready one.
import { computed, signal } from "@preact/signals";
import { probability } from "../../../pkg/whisker.js";
import { engine, isAboutCats, lessonData } from "../data.ts";
import { addFastFeatures } from "../fast-features.ts";
import { DEFAULTS } from "../link.ts";
import { restedRuns } from "../run.ts";
import type { LearnFeatures, LearnModel, LessonData } from "../types.ts";
import type { Input } from "./store.ts";

const CAT_MODELS = {
  pixels: () => import("../../../data/models/cat-pixels.json"),
  fast: () => import("../../../data/models/cat-fast.json"),
};

/** The set that the ready models must be trained on. For cats they are built in. */
export const otherSet = computed(() => (isAboutCats.value ? undefined : lessonData.value));

type Ready = { model: LearnModel; set: LessonData | undefined };
const ready = { pixels: signal<Ready | undefined>(), fast: signal<Ready | undefined>() };

async function catModel(kind: LearnFeatures): Promise<LearnModel> {
  const { w, b, iterations, classes } = (await CAT_MODELS[kind]()).default;
  return {
    w: Float64Array.from(w),
    b,
    iteration: iterations,
    classes: classes as [string, string],
  };
}

async function defaultRun(kind: LearnFeatures, data: LessonData): Promise<LearnModel> {
  if (kind === "fast") await addFastFeatures(data, new AbortController().signal, () => {});
  const { rate: learningRate, iterations } = DEFAULTS;
  const found = await engine((remote) => remote.fit(kind, { learningRate, iterations }));
  return { ...found, iteration: iterations, classes: data.classes };
}

export async function loadReadyModel(kind: LearnFeatures): Promise<void> {
  const set = otherSet.peek();
  const model = await (set ? defaultRun(kind, set) : catModel(kind));
  if (set === otherSet.peek()) ready[kind].value = { model, set };
}

export const readyName = computed(() => (otherSet.value ? "Default run" : "Built-in model"));

function ownModel(kind: LearnFeatures) {
  const rested = computed(() => restedRuns.value[kind]);
  return computed<LearnModel | undefined>(() => {
    const [run, data] = [rested.value, lessonData.value];
    if (!data || run?.plan.data !== data) return undefined;
    return { ...run, classes: data.classes, rate: run.plan.rate };
  });
}

const OWN = { pixels: ownModel("pixels"), fast: ownModel("fast") };

export const hasTrained = computed(() => !!(OWN.pixels.value ?? OWN.fast.value));

/** The runs that the user turned down for the ready models. A new run has not been. */
const declined = signal<object | undefined>();

export const prefersReady = computed(() => declined.value === restedRuns.value);

export function preferReady(prefers: boolean): void {
  declined.value = prefers ? restedRuns.value : undefined;
}

const inUse = (kind: LearnFeatures) =>
  computed(() => {
    const { model, set } = ready[kind].value ?? {};
    const own = prefersReady.value ? undefined : OWN[kind].value;
    return own ?? (set === otherSet.value ? model : undefined);
  });

/** One signal each, so that training one model does not rescore the other's answers. */
const IN_USE = { pixels: inUse("pixels"), fast: inUse("fast") };

/** Another object whenever either model changes. */
export const modelsInUse = computed(() => [IN_USE.pixels.value, IN_USE.fast.value]);

export interface Verdict {
  label: string;
  /** The chance of the model's second class, which is the sigmoid's output. */
  probability: number;
  source: "built-in" | "trained";
  model: LearnModel;
}

/** Reads signals, so a component that calls it follows the model. A new set has none at first. */
export function verdictOn({ kind, x }: Input): Verdict | undefined {
  const model = IN_USE[kind].value;
  if (!model) return undefined;
  const chance = probability(model.w, model.b, x.subarray(0, model.w.length));
  const source = model.rate === undefined ? "built-in" : "trained";
  return { label: model.classes[chance > 0.5 ? 1 : 0], probability: chance, source, model };
}
