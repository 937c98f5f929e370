import { computed, signal } from "@preact/signals";
import { probability } from "../../../pkg/whisker.js";
import { trained } from "../run.ts";
import type { LearnFeatures, LearnModel } from "../types.ts";
import type { Input } from "./store.ts";

const builtIn: Partial<Record<LearnFeatures, LearnModel>> = {};

const FILES = {
  pixels: () => import("../../../data/models/cat-pixels.json"),
  fast: () => import("../../../data/models/cat-fast.json"),
};

export async function loadBuiltIn(kind: LearnFeatures): Promise<void> {
  const { w, b, iterations, classes } = (await FILES[kind]()).default;
  builtIn[kind] ??= {
    w: Float64Array.from(w),
    b,
    iteration: iterations,
    classes: classes as [string, string],
  };
}

export const hasTrained = computed(() => !!(trained.value.pixels ?? trained.value.fast));
export const prefersBuiltIn = signal(false);

const chosen = (kind: LearnFeatures) =>
  computed(() => (prefersBuiltIn.value ? undefined : trained.value[kind]));

/** One signal each, so that training one model does not rescore the other's answers. */
const OWN = { pixels: chosen("pixels"), fast: chosen("fast") };

/** Another object whenever either model changes. */
export const modelsInUse = computed(() => [OWN.pixels.value, OWN.fast.value]);

export interface Verdict {
  label: string;
  /** The chance of `positive`, which is the sigmoid's output. */
  probability: number;
  positive: string;
  source: "built-in" | "trained";
  iteration: number;
}

/** Reads signals, so a component that calls it follows the model. */
export function verdictOn({ kind, x }: Input): Verdict {
  const own = OWN[kind].value;
  const { w, b, classes, iteration } = own ?? (builtIn[kind] as LearnModel);
  const chance = probability(w, b, x.subarray(0, w.length));
  return {
    label: classes[chance > 0.5 ? 1 : 0],
    probability: chance,
    positive: classes[1],
    source: own ? "trained" : "built-in",
    iteration,
  };
}
