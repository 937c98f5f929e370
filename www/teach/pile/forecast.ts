// About how many of the pile's guesses are right.
import { computed, effect, signal } from "@preact/signals";
import { submit } from "../../../library/workers/pool.ts";
import type { Estimate } from "../../../pkg/whisker-vision.js";
import { startJob } from "../../project/jobs.ts";
import { sample } from "../../project/pile.ts";
import { FEWEST_CHECKS, spotChecks, wasUpset } from "../../project/spot-checks.ts";
import { pile } from "../../project/store.ts";
import { guessFor } from "./guesses.ts";
import { noteTrouble } from "./trouble.ts";

/** From this share on, more answers change little. */
export const GOOD_ENOUGH = 0.97;

export const forecast = signal<Estimate | undefined>();

effect(() => {
  const leads = Float32Array.from(sample.value.flatMap((photo) => guessFor(photo)?.lead ?? []));
  if (leads.length === 0) {
    forecast.value = undefined;
    return;
  }
  const [total, checks, isUpset] = [pile.value.length, spotChecks.value, wasUpset.value];
  return startJob(async (signal) => {
    forecast.value = await submit({
      work: (remote) => remote.forecast(leads, total, checks, isUpset),
      urgent: true,
      signal,
    });
  }, noteTrouble);
});

export const isTimeToStop = computed(
  () => (forecast.value?.value ?? 0) >= GOOD_ENOUGH && spotChecks.value.length >= FEWEST_CHECKS,
);
