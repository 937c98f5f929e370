// The one way in for every photo, for training and for answers alike.

import { type Remote, transfer } from "comlink";
import { host } from "#workers/host";
import { isRefusal } from "../errors.ts";
import { messageOf } from "../text/format.ts";
import type { VisionJobs } from "../vision.worker.ts";
import { inBatch, progressCounter } from "../workers/batch.ts";
import { type Request, submit } from "../workers/pool.ts";
import { extractorOf } from "./extractors.ts";
import { fileBytes } from "./file-bytes.ts";
import {
  type Bytes,
  type FeatureKind,
  type Photo,
  PhotoError,
  type PhotoErrorKind,
  type PhotoSource,
  type Pixels,
  type Progress,
  type SentPhoto,
  type Task,
  type Wanted,
} from "./types.ts";

export interface ReadOptions<Kind extends FeatureKind> extends Wanted<Kind> {
  signal?: AbortSignal | undefined;
}

const decodedHere = (file: Bytes) =>
  host.decode?.(file)?.then((bitmap) => transfer(bitmap, [bitmap]));

async function sendable(source: SentPhoto): Promise<SentPhoto> {
  if (source instanceof Blob) {
    if (host.sendsBlobs) return source;
    const bytes = await fileBytes(source);
    return (await decodedHere(bytes)) ?? transfer(bytes, [bytes.buffer]);
  }
  const bitmap = source instanceof Uint8Array && (await decodedHere(source));
  if (bitmap) return bitmap;
  // Sending a view to a worker would copy all of the buffer behind it.
  if ("rgb" in source)
    return { width: source.width, height: source.height, rgb: source.rgb.slice() };
  const isPart = source instanceof Uint8Array && source.length < source.buffer.byteLength;
  return isPart ? new Uint8Array(source) : source;
}

/** Has the pool do `work` on a photo. Rejects with a `PhotoError` or the signal's reason. */
export async function withPhoto<T>(
  source: SentPhoto,
  request: Omit<Request<T>, "work">,
  work: (remote: Remote<VisionJobs>, sent: SentPhoto) => Promise<T>,
): Promise<T> {
  try {
    return await submit({
      ...request,
      work: async (remote) => work(remote, await sendable(source)),
    });
  } catch (error) {
    if (!isRefusal(error) || error === request.signal?.reason) throw error;
    throw new PhotoError(error.kind as PhotoErrorKind, error.message);
  }
}

const runTask = (source: SentPhoto, task: Task, urgent: boolean, signal?: AbortSignal) =>
  withPhoto(source, { needs: task.features.map(extractorOf), urgent, signal }, (remote, sent) =>
    remote.read(sent, task),
  );

function read<Kind extends FeatureKind>(
  source: SentPhoto,
  { features, seen, copy, identify, signal }: ReadOptions<Kind>,
  urgent: boolean,
): Promise<Photo<Kind>> {
  return runTask(
    source,
    { features, squares: seen ? features : [], copy, identify },
    urgent,
    signal,
  );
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
  const task = { features: [], squares: [kind] };
  const { seen } = await runTask(source, task, true, signal);
  return seen?.[kind] as Pixels;
}

/** Gets a network ready before the first photo. Rejects as `readPhoto` would. */
export async function prepareFeatures(kind: FeatureKind): Promise<void> {
  await readPhoto({ width: 1, height: 1, rgb: new Uint8Array(3) }, { features: [kind] });
}

export interface BatchOptions<Item, Kind extends FeatureKind> extends ReadOptions<Kind> {
  /**
   * Called only when the pool is nearly ready for the item. If it throws, that is a problem. A
   * frame is closed once it has been read.
   */
  source(item: Item): SentPhoto | Promise<SentPhoto>;
  /** Called as photos finish, in any order. It is awaited, so a slow consumer slows the batch. */
  onPhoto(item: Item, photo: Photo<Kind>, index: number): unknown;
  onProblem(item: Item, error: PhotoError, index: number): unknown;
  onProgress?(progress: Progress): void;
}

/** A failure that concerns one photo alone, as a `PhotoError`. Any other is thrown again. */
export function problemOf(error: unknown): PhotoError {
  if (!(error instanceof PhotoError)) return new PhotoError("Unreadable", messageOf(error));
  if (error.isFatal) throw error;
  return error;
}

/** Reads one photo of a batch, behind those that someone is waiting for. */
export const readInTurn = <Kind extends FeatureKind>(
  source: SentPhoto,
  options: ReadOptions<Kind>,
) => read(source, options, false);

/**
 * Reads many photos, holding only a few at a time. A bad file goes to `onProblem` and the rest go
 * on. An abort, a fatal `PhotoError` or an error from a callback stops the batch and rejects, once
 * no callback is running any more.
 */
export async function readPhotos<Item, Kind extends FeatureKind>(
  items: readonly Item[],
  options: BatchOptions<Item, Kind>,
): Promise<void> {
  const count = progressCounter(items.length);
  async function readItem(item: Item, signal: AbortSignal) {
    const source = await options.source(item);
    return readInTurn(source, { ...options, signal }).finally(
      () => "close" in source && source.close(),
    );
  }

  options.onProgress?.({ done: 0, total: items.length });
  await inBatch(
    items,
    async (item, index, signal) => {
      const outcome = await readItem(item, signal).catch(problemOf);
      signal.throwIfAborted();
      if (outcome instanceof PhotoError) await options.onProblem(item, outcome, index);
      else await options.onPhoto(item, outcome, index);
      if (!signal.aborted) options.onProgress?.(count());
    },
    options.signal,
  );
}
