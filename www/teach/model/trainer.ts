// Runs one task at a time in a worker, which keeps the photos while only labels change.

import { newQueue } from "../../../library/workers/queue.ts";
import { VisionConnection } from "../../../library/workers/wasm.ts";
import type { Trained } from "../../../pkg/whisker-vision.js";
import { inChunks } from "./connection.ts";
import { samePhotos, type Task } from "./task.ts";

/** With more photos than this, validation is slow enough to be worth a draft to answer with. */
const DRAFT_ABOVE = 1000;
/** A stale job may take this long to finish, which is cheaper than starting a new worker. */
const GRACE_MS = 300;

interface Job {
  task: Task;
  signal: AbortSignal;
  /** An earlier result for the same classes, which the draft starts from. */
  earlier: { bytes: Uint8Array; report: Trained["report"] } | undefined;
  onDraft(model: Uint8Array): void;
}

let connection: VisionConnection | undefined;
/** The task whose photos the worker holds. */
let loaded: Task | undefined;
const queue = newQueue();

/** Starts the worker, if it is not running. */
export function connect(): VisionConnection {
  if (!connection || connection.hasEnded) {
    connection = new VisionConnection();
    loaded = undefined;
  }
  return connection;
}

/** Gives the worker's memory back. */
export const disconnect = (): void => connection?.end();

async function load(worker: VisionConnection, task: Task): Promise<void> {
  const { kind, training, vectors } = task;
  await worker.call((remote) => remote.begin(kind, training, vectors.length - training));
  for (const chunk of inChunks(vectors)) await worker.call((remote) => remote.add(chunk));
  await worker.call((remote) => remote.finish());
  loaded = task;
}

async function run({ task, signal, earlier, onDraft }: Job): Promise<Trained> {
  signal.throwIfAborted();
  const worker = connect();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const endSoon = () => {
    timer = setTimeout(() => worker.end(), GRACE_MS);
  };
  signal.addEventListener("abort", endSoon);
  try {
    if (!loaded || !samePhotos(loaded, task)) await load(worker, task);
    const labels = Uint32Array.from(task.labels);
    if (task.training > DRAFT_ABOVE && !signal.aborted) {
      const draft = await worker.call((remote) =>
        remote.draft(labels, earlier?.bytes, earlier?.report.settings),
      );
      if (!signal.aborted) onDraft(draft);
    }
    signal.throwIfAborted();
    return await worker.call((remote) => remote.train(labels));
  } finally {
    signal.removeEventListener("abort", endSoon);
    clearTimeout(timer);
  }
}

/** Trains once the jobs before it have ended. Abort a job to make way for a newer one. */
export const train = (job: Job): Promise<Trained> => queue(() => run(job));
