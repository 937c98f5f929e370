// Many jobs for the pool, a few at a time.
import { anySignal } from "../compat.ts";
import type { Progress } from "./pace.ts";
import { CAPACITY } from "./pool.ts";

/** Counts items, and estimates the time left from the pace since the workers warmed up. */
export function progressCounter(total: number): () => Progress {
  let done = 0;
  let warmAt = 0;
  return () => {
    done++;
    if (done === 1) warmAt = performance.now();
    const seconds = (performance.now() - warmAt) / 1000;
    if (done <= CAPACITY || seconds < 1) return { done, total };
    return { done, total, secondsLeft: (seconds / (done - 1)) * Math.max(0, total - done) };
  };
}

/**
 * Does `work` for each item, taking the next only as the pool has room. An abort or an error stops
 * the batch and rejects, once no work is running any more.
 */
export async function inBatch<Item>(
  items: Iterable<Item>,
  work: (item: Item, index: number, signal: AbortSignal) => Promise<void>,
  cancel?: AbortSignal,
): Promise<void> {
  const failure = new AbortController();
  const remaining = items[Symbol.iterator]();
  let index = 0;

  async function feed(): Promise<void> {
    // A signal for each feeder keeps the listeners on any one of them few.
    const signal = anySignal(failure.signal, cancel);
    while (!signal.aborted) {
      const next = remaining.next();
      if (next.done) return;
      await work(next.value, index++, signal);
    }
  }

  // Twice the pool's capacity keeps it busy while sources are fetched and results stored.
  const feeders = Array.from({ length: 2 * CAPACITY }, feed);
  await Promise.all(feeders.map((feeder) => feeder.catch((error) => failure.abort(error))));
  cancel?.throwIfAborted();
  failure.signal.throwIfAborted();
}
