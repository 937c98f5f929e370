// The one bridge to workers.
import { type Remote, releaseProxy, wrap } from "comlink";
import { host } from "#workers/host";
import { WhiskerError } from "../errors.ts";
import type { Thread } from "./host.ts";

export const NOT_LOADED = "Part of Whisker did not load. Check the connection and reload.";

export const unavailable = (cause?: unknown) =>
  new WhiskerError("Unavailable", NOT_LOADED, { cause });

/** For the `catch` of code that is fetched on demand: each browser has its own words for that. */
export function notLoaded(cause: unknown): never {
  throw unavailable(cause);
}

export type Work<Api, T> = (remote: Remote<Api>) => Promise<T>;

/** A worker that exposes `Api`. Its end, or a failure to load, rejects every call: none hangs. */
export class Connection<Api> {
  readonly #thread: Thread;
  readonly #remote: Remote<Api>;
  readonly #life = new AbortController();
  /** The way to reject each call that has no answer yet. */
  readonly #waiting = new Set<(reason: unknown) => void>();

  constructor(script: string) {
    this.#thread = host.startThread(script, (cause) => this.died(cause));
    this.#remote = wrap<Api>(this.#thread.endpoint);
    this.#thread.setBusy(false);
  }

  /** Aborts when the worker ends, for whatever reason. */
  get ended(): AbortSignal {
    return this.#life.signal;
  }

  get hasEnded(): boolean {
    return this.ended.aborted;
  }

  /** Calls reach the worker in the order in which they are made. */
  call<T>(work: Work<Api, T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.ended.throwIfAborted();
      const answer = work(this.#remote);
      this.#waiting.add(reject);
      this.#thread.setBusy(true);
      answer.then(resolve, reject).finally(() => {
        this.#waiting.delete(reject);
        this.#thread.setBusy(this.#waiting.size > 0);
      });
    });
  }

  end(reason?: unknown): void {
    // Comlink holds the worker, and through its listeners this object, until the proxy is released.
    if (!this.hasEnded) this.#remote[releaseProxy]();
    this.#thread.end();
    this.#life.abort(reason);
    for (const reject of this.#waiting) reject(this.ended.reason);
    this.#waiting.clear();
  }

  protected died(cause?: unknown): void {
    this.end(unavailable(cause));
  }
}

/** Calls a worker that starts on first use and then stays. */
export function onDemand<Api>(script: string): Connection<Api>["call"] {
  let connection: Connection<Api> | undefined;
  return (work) => {
    connection ??= new Connection<Api>(script);
    return connection.call(work);
  };
}
