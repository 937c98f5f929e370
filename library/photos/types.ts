import type { FeatureKind } from "../../pkg/whisker-vision.js";

import type { Bytes } from "../bytes.ts";
import type { Progress } from "../workers/pace.ts";

export type { Bytes, FeatureKind, Progress };

/** Upright 8-bit sRGB, row by row. */
export interface Pixels {
  width: number;
  height: number;
  rgb: Uint8Array;
}

/** A file that is in memory already is best given as bytes: a Blob goes through another process. */
export type PhotoSource = Blob | Bytes | Pixels;

/** The library also takes the frame of an element. */
export type SentPhoto = PhotoSource | ImageBitmap | VideoFrame;

export interface Wanted<Kind extends FeatureKind = FeatureKind> {
  features: readonly Kind[];
  /** Also give the exact square that each model was shown. */
  seen?: boolean;
  /** Also give a small copy to store. The features then come from it, as they will next time. */
  copy?: boolean;
  /** Also give the copy's id and fingerprint. The features then come from the copy too. */
  identify?: boolean;
}

/** What a worker makes of one photo. */
export interface Task {
  features: readonly FeatureKind[];
  squares: readonly FeatureKind[];
  copy?: boolean;
  identify?: boolean;
}

export interface Photo<Kind extends FeatureKind = FeatureKind> {
  features: Record<Kind, Float32Array>;
  seen?: Record<Kind, Pixels>;
  /** A JPEG with no metadata. */
  copy?: Blob;
  id?: string;
  fingerprint?: Bytes;
}

/** No photo can be read until these are put right. */
const FATAL = ["MissingWeights", "ScrambledCanvas", "Unavailable"] as const;

export type PhotoErrorKind =
  | (typeof FATAL)[number]
  | "Empty"
  | "NotAPhoto"
  | "Damaged"
  | "TooLarge"
  | "WrongLength"
  | "Unsupported"
  | "Unreadable"
  | "Crashed";

export class PhotoError extends Error {
  override name = "PhotoError";
  readonly kind: PhotoErrorKind;

  constructor(kind: PhotoErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }

  /** True when the fault is not this photo's, so that the next would fail too. */
  get isFatal(): boolean {
    return FATAL.some((kind) => kind === this.kind);
  }
}
