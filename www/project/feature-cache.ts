import { signal } from "@preact/signals";
import networks from "../../data/networks.json";
import type { FeatureKind } from "../../library/photos/types.ts";
import type { Photo } from "./contents.ts";

/**
 * Features that were stored or filed under another recipe are computed again from the copies. These
 * are the core's versions, held to it by a test: a project opens before any wasm has loaded.
 */
export const RECIPES: Record<FeatureKind, string> = {
  pixels: "pixels-2",
  fast: networks.fast.served.version,
  sharp: networks.sharp.served.version,
};

export const KINDS = Object.keys(RECIPES) as FeatureKind[];

// Keyed by the copy, features follow a photo through moves and undo, and are freed with it.
const cache = new WeakMap<Blob, Partial<Record<FeatureKind, Float32Array>>>();

/** Raised after features are added. Read it to follow the cache. */
export const cacheRevision = signal(0);

export const cached = (photo: Photo, kind: FeatureKind) => cache.get(photo.copy)?.[kind];

export function remember(
  photo: Pick<Photo, "copy">,
  kind: FeatureKind,
  values: Float32Array,
): void {
  cache.set(photo.copy, { ...cache.get(photo.copy), [kind]: values });
}
