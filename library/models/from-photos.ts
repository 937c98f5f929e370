// From photo files to a model, as the page does it, for the library and the command.
import { findDuplicates } from "../import/duplicates.ts";
import { checkRoom } from "../import/limits.ts";
import { fileBytes } from "../photos/file-bytes.ts";
import { problemOf, readInTurn } from "../photos/read.ts";
import {
  type Bytes,
  type FeatureKind,
  PhotoError,
  type Pixels,
  type SentPhoto,
} from "../photos/types.ts";
import { type FeatureChoice, kindsOf } from "../training/choice.ts";
import { fit, type LabelledPhoto } from "../training/fit.ts";
import { inBatch, progressCounter } from "../workers/batch.ts";
import {
  type LeftOut,
  nameOf,
  reportOf,
  type TrainingProgress,
  type TrainingReport,
} from "./report.ts";

/** A labelled photo that has not been read yet. */
export interface Unread extends Omit<LabelledPhoto, "id" | "fingerprint" | "features"> {
  fromTestSet?: boolean;
  /** An error that it throws stops the training, unless it is a `PhotoError`. */
  source(): SentPhoto | Promise<SentPhoto>;
}

/** What training needs of a photo, for one kind of features. */
export interface Description {
  id: string;
  fingerprint: Uint8Array;
  values: Float32Array;
}

/** Gives what it has kept for these contents, or else calls `describe` and keeps that. */
export type FeatureCache = (
  contents: Bytes | Pixels,
  kind: FeatureKind,
  describe: () => Promise<Description>,
) => Promise<Description>;

export interface Options {
  choice: FeatureChoice;
  accuracy?: number | undefined;
  cache?: FeatureCache | undefined;
  /** Training goes on without the photo, unless this throws. */
  onProblem(error: PhotoError, index: number): void;
  onProgress?: ((progress: TrainingProgress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

type Read = Unread & LabelledPhoto & { index: number };

async function describe(photo: Unread, kind: FeatureKind, options: Options, signal: AbortSignal) {
  const { cache, choice } = options;
  // A stream or a camera's frame cannot be had twice, so a further network gets the stored copy.
  const keepsCopy = !cache && kindsOf(choice).length > 1;
  async function read(source: SentPhoto): Promise<Description> {
    const wanted = { features: [kind], identify: true, copy: keepsCopy, signal };
    const { id, fingerprint, features, copy } = await readInTurn(source, wanted);
    if (copy) photo.source = () => copy;
    return { id, fingerprint, values: features[kind] } as Description;
  }
  const source = await photo.source();
  if ("close" in source) return read(source).finally(() => source.close());
  if (!cache) return read(source);
  const contents = "rgb" in source ? source : await fileBytes(source);
  return cache(contents, kind, () => read(contents));
}

/** Computes one kind of features for each photo, and tells of the progress. */
async function describeAll<Photo extends Unread>(
  photos: readonly Photo[],
  kind: FeatureKind,
  options: Options,
  take: (photo: Photo, outcome: Description | PhotoError, index: number) => void,
): Promise<void> {
  const total = photos.length;
  const count = progressCounter(total);
  options.onProgress?.({ stage: "photos", features: kind, done: 0, total });
  await inBatch(
    photos,
    async (photo, index, signal) => {
      const outcome = await describe(photo, kind, options, signal).catch((error) => {
        if (error instanceof PhotoError) return problemOf(error);
        throw error;
      });
      signal.throwIfAborted();
      take(photo, outcome, index);
      options.onProgress?.({ stage: "photos", features: kind, ...count() });
    },
    options.signal,
  );
  options.onProgress?.({ stage: "training", features: kind, done: total, total });
}

async function withoutDuplicates(photos: Read[]): Promise<[Read[], LeftOut[]]> {
  const found = await findDuplicates(
    photos.map(({ label, ...photo }) => ({ ...photo, className: label })),
  );
  const duplicates = found.map(({ photo, kept, twoLabels }) => {
    const [left, twin] = [photos[photo], photos[kept]] as [Read, Read];
    const labels = twoLabels ? `, which is labelled “${twin.label}” and not “${left.label}”` : "";
    return { path: nameOf(left), reason: `The same as ${nameOf(twin)}${labels}.` };
  });
  const leftOut = new Set(found.map(({ photo }) => photo));
  return [photos.filter((_, index) => !leftOut.has(index)), duplicates];
}

export async function trainOnPhotos(
  given: readonly Unread[],
  options: Options,
): Promise<{ onnx: Bytes; report: TrainingReport }> {
  const { choice, accuracy, signal } = options;
  checkRoom({ photos: given.length, classes: new Set(given.map(({ label }) => label)).size });
  const [first] = kindsOf(choice);
  const read: Read[] = [];
  const unread: LeftOut[] = [];
  await describeAll(given, first, options, (photo, outcome, index) => {
    if (outcome instanceof PhotoError) {
      options.onProblem(outcome, index);
      unread[index] = { path: nameOf({ ...photo, index }), reason: outcome.message };
    } else {
      const { id, fingerprint, values } = outcome;
      read[index] = { ...photo, index, id, fingerprint, features: { [first]: values } };
    }
  });
  const [distinct, duplicates] = await withoutDuplicates(read.filter(Boolean));

  const addFeatures = (kind: FeatureKind, photos: readonly Read[]) =>
    describeAll(photos, kind, options, (photo, outcome) => {
      if (outcome instanceof PhotoError || outcome.id !== photo.id)
        throw new PhotoError(
          "Unreadable",
          `${nameOf(photo)} changed during the training. Try again.`,
        );
      photo.features[kind] = outcome.values;
    });
  const fitted = await fit(distinct, { choice, accuracy, addFeatures, signal });
  signal?.throwIfAborted();
  return {
    onnx: fitted.onnx,
    report: reportOf(fitted, distinct, { unread: unread.filter(Boolean), duplicates }),
  };
}
