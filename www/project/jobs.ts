import { effect, type ReadonlySignal, untracked } from "@preact/signals";
import { whileBusy } from "../status.ts";
import { projectId } from "./store.ts";

/** For an effect: starts work, and gives the function that abandons it. Abandoned work fails unheard. */
export function startJob(
  work: (signal: AbortSignal) => Promise<void>,
  onFailure: (error: unknown) => void,
): () => void {
  const job = new AbortController();
  const failed = (error: unknown) => job.signal.aborted || onFailure(error);
  untracked(() => whileBusy(async () => work(job.signal).catch(failed)));
  return () => job.abort();
}

/**
 * Takes `step` again and again for as long as `isBehind`. A change does not interrupt a step, so
 * quick edits cannot starve it. Each step must make progress or fail.
 */
export function keepUp(
  isBehind: ReadonlySignal<boolean>,
  step: (signal: AbortSignal) => Promise<void>,
  onFailure: (error: unknown) => void,
): void {
  effect(() => {
    void projectId.value;
    if (!isBehind.value) return;
    return startJob(async (signal) => {
      while (!signal.aborted && isBehind.peek()) await step(signal);
    }, onFailure);
  });
}
