import { type Remote, wrap } from "comlink";
import { visionModule } from "../../photos/lane.ts";
import { startWorker } from "../../ui/worker.ts";
import type { Api } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

/** Values in one message. Copying more would hold up the page. */
const CHUNK_VALUES = 2 ** 19;

/** Splits features into messages. */
export function* inChunks(vectors: readonly Float32Array[]): Generator<Float32Array[]> {
  const size = Math.ceil(CHUNK_VALUES / (vectors[0]?.length ?? 1));
  for (let start = 0; start < vectors.length; start += size) {
    yield vectors.slice(start, start + size);
  }
}

/** One worker. Any failure ends it, and its end rejects every call, so that none hangs. */
export class Connection {
  readonly #worker = startWorker(workerUrl);
  readonly #remote: Remote<Api> = wrap(this.#worker);
  readonly #life = new AbortController();
  readonly #started = visionModule().then((module) => this.#remote.start(module));

  constructor() {
    const fail = () => this.end(new Error("Its code did not load. Check the connection."));
    this.#worker.addEventListener("error", fail);
    this.#started.catch(fail);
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
      this.#started
        .then(() => work(this.#remote))
        .then(resolve, (error) => this.end(error))
        .finally(() => signal.removeEventListener("abort", onEnd));
    });
  }

  end(reason?: unknown): void {
    this.#worker.terminate();
    this.#life.abort(reason);
  }
}
