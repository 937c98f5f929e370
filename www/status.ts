import { computed, signal } from "@preact/signals";

const jobs = signal(0);

/** True from the moment work is accepted until all its results show. */
export const busy = computed(() => jobs.value > 0);

/** Marks the page busy until the returned function is called. Calling it again does nothing. */
export function beginWork(): () => void {
  let ended = false;
  jobs.value = jobs.peek() + 1;
  return () => {
    if (ended) return;
    ended = true;
    // A task later, the results have rendered and any work that they set off has begun.
    setTimeout(() => jobs.value--);
  };
}

export async function whileBusy<T>(work: () => Promise<T>): Promise<T> {
  const end = beginWork();
  try {
    return await work();
  } finally {
    end();
  }
}
