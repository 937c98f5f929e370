import { type Remote, wrap } from "comlink";
import { startWorker } from "./start.ts";

export const NOT_LOADED = "Part of Whisker did not load. Check the connection and reload.";

/** For the `catch` of code that is fetched on demand: each browser has its own words for that. */
export function notLoaded(cause: unknown): never {
  throw new Error(NOT_LOADED, { cause });
}

/** A worker that exposes `Api`. Its end, or a failure to load, rejects every call: none hangs. */
export class Connection<Api> {
  readonly #worker: Worker;
  readonly #remote: Remote<Api>;
  readonly #life = new AbortController();

  constructor(url: string) {
    this.#worker = startWorker(url);
    this.#remote = wrap<Api>(this.#worker);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.end(new Error(NOT_LOADED));
    };
  }

  get hasEnded(): boolean {
    return this.#life.signal.aborted;
  }

  /** Calls reach the worker in the order in which they are made. */
  call<T>(work: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    const { signal } = this.#life;
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const onEnd = () => reject(signal.reason);
      signal.addEventListener("abort", onEnd);
      work(this.#remote)
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", onEnd));
    });
  }

  end(reason?: unknown): void {
    this.#worker.terminate();
    this.#life.abort(reason);
  }
}

/** Calls a worker that starts on first use and then stays. */
export function onDemand<Api>(url: string): Connection<Api>["call"] {
  let connection: Connection<Api> | undefined;
  return (work) => {
    connection ??= new Connection<Api>(url);
    return connection.call(work);
  };
}

/** Does one job in a worker of its own, whose memory goes back when the job ends. */
export async function inOwnWorker<Api, T>(
  url: string,
  work: (remote: Remote<Api>) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  signal?.throwIfAborted();
  const connection = new Connection<Api>(url);
  const cancel = () => connection.end(signal?.reason);
  signal?.addEventListener("abort", cancel);
  try {
    return await connection.call(work);
  } finally {
    signal?.removeEventListener("abort", cancel);
    connection.end();
  }
}
