import type { FeatureKind, Labelling, PhotoFacts } from "../../pkg/whisker-vision.js";

/** A photo's values, for the kinds that have been computed. */
export type Features = Partial<Record<FeatureKind, Float32Array>>;

export interface TaskPhoto extends PhotoFacts {
  readonly fingerprint: Uint8Array;
  readonly features: Features;
}

/** One training job. Its report knows photos and classes by their places in these lists. */
export interface TrainingTask {
  /** Every photo has features of these kinds. */
  readonly kinds: readonly FeatureKind[];
  readonly photos: readonly TaskPhoto[];
  readonly labelling: Labelling;
}

export const hasKinds = (features: Features | undefined, kinds: readonly FeatureKind[]): boolean =>
  kinds.every((kind) => features?.[kind]);

export const valuesOf = (features: Features, kinds: readonly FeatureKind[]): Float32Array[] =>
  kinds.map((kind) => features[kind] as Float32Array);

export const sameItems = <T>(a: readonly T[], b: readonly T[], same = Object.is): boolean =>
  a.length === b.length && a.every((item, index) => same(item, b[index]));

/** A photo's features follow from its id. */
export const samePhoto = (a: PhotoFacts, b: PhotoFacts): boolean =>
  a.id === b.id && a.heldOut === b.heldOut && a.path === b.path && a.recording === b.recording;

/** Photos in one message. Copying more would hold up the page. */
const CHUNK = 64;

export function* inChunks<T>(photos: readonly T[]): Generator<T[]> {
  for (let start = 0; start < photos.length; start += CHUNK) {
    yield photos.slice(start, start + CHUNK);
  }
}
