import type { Duplicate } from "../../pkg/whisker-vision.js";
import { submit } from "../workers/pool.ts";

export interface Identified {
  id: string;
  className: string | undefined;
  heldOut: boolean;
  fromTestSet?: boolean;
}

/** The photos to leave out, by the rule of src/layout/duplicates.rs. The numbers are indices. */
export async function findDuplicates(photos: readonly Identified[]): Promise<Duplicate[]> {
  if (new Set(photos.map(({ id }) => id)).size === photos.length) return [];
  const labelled = photos.map(({ id, className, heldOut, fromTestSet = false }) => ({
    id,
    class: className,
    heldOut: heldOut || fromTestSet,
  }));
  return submit({ work: (remote) => remote.findDuplicates(labelled), urgent: true });
}
