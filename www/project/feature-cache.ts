// What has been measured of each photo in memory: its features of each kind, and its fingerprint.
import { signal } from "@preact/signals";
import { NETWORK_NAMES, versionOf } from "../../library/networks.ts";
import type { FeatureKind } from "../../library/photos/types.ts";
import type { Features } from "../../library/training/task.ts";
import type { Photo } from "./contents.ts";

export interface Measurements extends Features {
  fingerprint?: Uint8Array;
}

export type Measure = keyof Measurements;

export const KINDS: readonly FeatureKind[] = ["pixels", ...NETWORK_NAMES];
export const MEASURES: readonly Measure[] = [...KINDS, "fingerprint"];

/**
 * What was stored or filed under another version is measured again from the copies. These are the
 * core's versions, held to it by a test: a project opens before any wasm has loaded.
 */
export const recipeOf = (measure: Measure): string =>
  measure === "fingerprint" ? "fingerprint-1" : versionOf(measure);

// Keyed by the copy, measurements follow a photo through moves and undo, and are freed with it.
const cache = new WeakMap<Blob, Measurements>();
const NOTHING: Measurements = {};

/** Changes after measurements are added, which happens too often to tell of each. */
export const cacheRevision = signal(0);

export const measured = ({ copy }: Pick<Photo, "copy">): Measurements => cache.get(copy) ?? NOTHING;

export function remember({ copy }: Pick<Photo, "copy">, added: Measurements): void {
  cache.set(copy, { ...cache.get(copy), ...added });
}
