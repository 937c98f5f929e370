import { untracked } from "@preact/signals";
import { whileBusy } from "../status.ts";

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
