// Many jobs for the pool, a few at a time.
import { anySignal } from "../compat.ts";
import type { Progress } from "./pace.ts";
import { CAPACITY } from "./pool.ts";

/** The pace is taken over the last one or two such spans, since cached photos pass far quicker. */
const SPAN_MS = 10_000;

/** Counts items, and estimates the time left from the recent pace. */
export function progressCounter(items: number | (() => number)): () => Progress {
  let done = 0;
  let older = { done, at: 0 };
  let newer = older;
  return () => {
    const total = typeof items === "number" ? items : items();
    const now = { done: ++done, at: performance.now() };
    // Before the first item, the workers were only warming up.
    if (done === 1) older = newer = now;
    if (now.at - newer.at > SPAN_MS) [older, newer] = [newer, now];
    const seconds = (now.at - older.at) / 1000;
    if (done <= CAPACITY || seconds < 1) return { done, total };
    return {
      done,
      total,
      secondsLeft: (seconds / (done - older.done)) * Math.max(0, total - done),
    };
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
