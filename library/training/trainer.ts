import type { Trained } from "../../pkg/whisker-vision.js";
import { newQueue } from "../workers/queue.ts";
import { VisionConnection } from "../workers/wasm.ts";
import {
  inChunks,
  sameItems,
  samePhoto,
  type TaskPhoto,
  type TrainingTask,
  valuesOf,
} from "./task.ts";

/** With more photos than this, validation is slow enough to be worth a draft to answer with. */
const DRAFT_ABOVE = 1200;
/** A stale job may take this long to finish, which is cheaper than starting a new worker. */
const GRACE_MS = 300;

interface Options {
  signal?: AbortSignal | undefined;
  /** Gets a rough model on all the task's kinds, if the finished one will take a while. */
  onDraft?: ((model: Uint8Array) => void) | undefined;
}

/** Runs one task at a time in a worker, which keeps the photos while only labels change. */
export class Trainer {
  #worker: VisionConnection | undefined;
  /** The task whose photos the worker holds. */
  #loaded: TrainingTask | undefined;
  readonly #queue = newQueue();

  /** Starts the worker, if it is not running. */
  start(): VisionConnection {
    if (!this.#worker || this.#worker.hasEnded) {
      this.#worker = new VisionConnection();
      this.#loaded = undefined;
    }
    return this.#worker;
  }

  /** Gives the worker's memory back. */
  end(reason?: unknown): void {
    this.#worker?.end(reason);
  }

  /** Trains once the jobs before it have ended. Abort a job to make way for a newer one. */
  train(task: TrainingTask, options: Options = {}): Promise<Trained> {
    return this.#queue(() => this.#run(task, options));
  }

  async #run(task: TrainingTask, { signal, onDraft }: Options): Promise<Trained> {
    signal?.throwIfAborted();
    const worker = this.start();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const endSoon = () => {
      timer = setTimeout(() => worker.end(signal?.reason), GRACE_MS);
    };
    signal?.addEventListener("abort", endSoon);
    try {
      await this.#load(worker, task);
      if (onDraft && task.photos.length > DRAFT_ABOVE && !signal?.aborted) {
        const draft = await worker.call((remote) => remote.draft(task.labelling));
        if (!signal?.aborted) onDraft(draft);
      }
      signal?.throwIfAborted();
      return await worker.call((remote) => remote.train(task.labelling));
    } finally {
      signal?.removeEventListener("abort", endSoon);
      clearTimeout(timer);
    }
  }

  async #load(worker: VisionConnection, task: TrainingTask): Promise<void> {
    const { kinds, photos } = task;
    const held = this.#loaded;
    if (held && sameItems(held.kinds, kinds) && sameItems(held.photos, photos, samePhoto)) return;
    this.#loaded = undefined;
    const facts = photos.map(({ id, path, recording, heldOut }) => ({
      id,
      path,
      recording,
      heldOut,
    }));
    const order = await worker.call((remote) => remote.beginExamples(kinds, facts));
    for (const chunk of inChunks(order.map((place) => photos[place] as TaskPhoto))) {
      const sent = chunk.map(({ features, fingerprint }) => ({
        values: valuesOf(features, kinds),
        fingerprint,
      }));
      await worker.call((remote) => remote.addExamples(sent));
    }
    await worker.call((remote) => remote.finishExamples());
    this.#loaded = task;
  }
}
