import type { Remote } from "comlink";
import { visionModule } from "../../../library/photos/lane.ts";
import { Connection, NOT_LOADED } from "../../../library/workers/connection.ts";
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

/** Starts the worker with the compiled module. A failure may leave it unsound, so that ends it. */
export class ModelConnection extends Connection<Api> {
  readonly #started: Promise<void>;

  constructor() {
    super(workerUrl);
    this.#started = super.call(async (remote) => remote.start(await visionModule()));
    this.#started.catch(() => this.end(new Error(NOT_LOADED)));
  }

  override async call<T>(work: (remote: Remote<Api>) => Promise<T>): Promise<T> {
    try {
      return await super.call((remote) => this.#started.then(() => work(remote)));
    } catch (error) {
      this.end(error);
      throw error;
    }
  }
}
