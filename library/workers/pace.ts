const SLICE_MS = 12;
const PROGRESS_MS = 400;

export interface Progress {
  done: number;
  total: number;
  /** Unknown until a few photos are done. */
  secondsLeft?: number;
}

export interface Watching {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

/** Gives a function that is true at most once in each interval. Timers stall in a hidden tab. */
export function every(milliseconds: number): () => boolean {
  let last = performance.now();
  return () => {
    if (performance.now() - last < milliseconds) return false;
    last = performance.now();
    return true;
  };
}

/** Gives a function that says which updates to show. Painting each would slow the work itself. */
export function progressPacer(): (progress: { done: number }) => boolean {
  const due = every(PROGRESS_MS);
  return ({ done }) => done === 0 || due();
}

/** Await the result inside a long loop, and the page stays responsive. */
export function timeSlicer(): () => Promise<unknown> | undefined {
  const due = every(SLICE_MS);
  return () => {
    if (!due()) return undefined;
    const { port1, port2 } = new MessageChannel();
    port2.postMessage(null);
    return new Promise((resolve) => {
      port1.onmessage = () => resolve(port1.close());
    });
  };
}
