// The one way in for every photo, for training and for answers alike.

import { host } from "#workers/host";
import { isRefusal } from "../errors.ts";
import { messageOf } from "../text/format.ts";
import { CAPACITY, submit } from "../workers/pool.ts";
import { extractorOf } from "./extractors.ts";
import {
  type FeatureKind,
  type Photo,
  PhotoError,
  type PhotoErrorKind,
  type PhotoSource,
  type Pixels,
  type Progress,
  type Task,
  type Wanted,
} from "./types.ts";

export interface ReadOptions<Kind extends FeatureKind> extends Wanted<Kind> {
  signal?: AbortSignal | undefined;
}

async function sendable(source: PhotoSource): Promise<PhotoSource> {
  if (source instanceof Blob) return host.sendable(source);
  // Sending a view to a worker would copy all of the buffer behind it.
  if ("rgb" in source)
    return { width: source.width, height: source.height, rgb: source.rgb.slice() };
  return source.length < source.buffer.byteLength ? new Uint8Array(source) : source;
}

async function runTask(
  source: PhotoSource,
  task: Task,
  urgent: boolean,
  signal: AbortSignal | undefined,
): Promise<Photo> {
  const sent = await sendable(source);
  const needs = task.features.map(extractorOf);
  try {
    return await submit({ work: (remote) => remote.read(sent, task), needs, urgent, signal });
  } catch (error) {
    if (!isRefusal(error) || error === signal?.reason) throw error;
    throw new PhotoError(error.kind as PhotoErrorKind, error.message);
  }
}

function read<Kind extends FeatureKind>(
  source: PhotoSource,
  { features, seen = false, copy = false, signal }: ReadOptions<Kind>,
  urgent: boolean,
): Promise<Photo<Kind>> {
  return runTask(source, { features, squares: seen ? features : [], copy }, urgent, signal);
}

/** Reads one photo, ahead of any batch. Rejects with a `PhotoError` or the signal's reason. */
export const readPhoto = <Kind extends FeatureKind>(
  source: PhotoSource,
  options: ReadOptions<Kind>,
): Promise<Photo<Kind>> => read(source, options, true);

/** What a model is shown of a photo, without running the model. */
export async function readSeen(
  source: PhotoSource,
  kind: FeatureKind,
  signal?: AbortSignal,
): Promise<Pixels> {
  const task = { features: [], squares: [kind], copy: false };
  const { seen } = await runTask(source, task, true, signal);
  return seen?.[kind] as Pixels;
}

/** Gets a network ready before the first photo. Rejects as `readPhoto` would. */
export async function prepareFeatures(kind: FeatureKind): Promise<void> {
  await readPhoto({ width: 1, height: 1, rgb: new Uint8Array(3) }, { features: [kind] });
}

export interface BatchOptions<Item, Kind extends FeatureKind> extends ReadOptions<Kind> {
  /** Called only when the pool is nearly ready for the item. If it throws, that is a problem. */
  source(item: Item): PhotoSource | Promise<PhotoSource>;
  /** Called as photos finish, in any order. It is awaited, so a slow consumer slows the batch. */
  onPhoto(item: Item, photo: Photo<Kind>, index: number): unknown;
  onProblem(item: Item, error: PhotoError, index: number): unknown;
  onProgress?(progress: Progress): void;
}

/** Counts photos, and estimates the time left from the pace since the workers warmed up. */
function progressCounter(total: number): () => Progress {
  let done = 0;
  let warmAt = 0;
  return () => {
    done++;
    if (done === 1) warmAt = performance.now();
    const seconds = (performance.now() - warmAt) / 1000;
    if (done <= CAPACITY || seconds < 1) return { done, total };
    return { done, total, secondsLeft: (seconds / (done - 1)) * (total - done) };
  };
}

/**
 * Reads many photos, holding only a few at a time. A bad file goes to `onProblem` and the rest go
 * on. An abort, a fatal `PhotoError` or an error from a callback stops the batch and rejects, once
 * no callback is running any more.
 */
export async function readPhotos<Item, Kind extends FeatureKind>(
  items: readonly Item[],
  options: BatchOptions<Item, Kind>,
): Promise<void> {
  const failure = new AbortController();
  const { signal } = failure;
  const cancel = () => failure.abort(options.signal?.reason);
  const remaining = items.entries();
  const count = progressCounter(items.length);

  async function readItem(item: Item): Promise<Photo<Kind> | PhotoError> {
    try {
      return await read(await options.source(item), { ...options, signal }, false);
    } catch (error) {
      if (!(error instanceof PhotoError)) return new PhotoError("Unreadable", messageOf(error));
      if (error.isFatal) throw error;
      return error;
    }
  }

  async function feed(): Promise<void> {
    for (const [index, item] of remaining) {
      signal.throwIfAborted();
      const outcome = await readItem(item);
      signal.throwIfAborted();
      if (outcome instanceof PhotoError) await options.onProblem(item, outcome, index);
      else await options.onPhoto(item, outcome, index);
      if (!signal.aborted) options.onProgress?.(count());
    }
  }

  options.signal?.throwIfAborted();
  options.onProgress?.({ done: 0, total: items.length });
  options.signal?.addEventListener("abort", cancel);
  // Twice the pool's capacity keeps it busy while sources are fetched and results stored.
  const feeders = Array.from({ length: 2 * CAPACITY }, feed);
  await Promise.all(feeders.map((feeder) => feeder.catch((error) => failure.abort(error))));
  options.signal?.removeEventListener("abort", cancel);
  signal.throwIfAborted();
}
