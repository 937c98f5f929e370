import type { LabelSource, SpotCheck } from "../../library/import/manifest.ts";

export type { LabelSource, SpotCheck };

/** A file that was given without a label. Several may be the same photo. */
export interface PileFile {
  readonly path: string;
  /** Rises in the order in which such files came. */
  readonly turn: number;
  /** The photo was in a class already, so its label is no correction of a guess. */
  readonly hadClass?: boolean;
}

export interface PhotoClass {
  readonly id: string;
  readonly name: string;
  /** Classes show in rising order. */
  readonly order: number;
  /** An edit has voided the pile's spot checks, so its accuracy is unknown without new ones. */
  readonly needsSpotChecks?: boolean;
}

export interface Photo {
  /** A hash of `copy`, so it does not depend on when or in what order the photo arrived. */
  readonly id: string;
  /** Undefined for a photo in the unlabelled pile. */
  readonly classId: string | undefined;
  /** The name of the file that it came from. */
  readonly name: string;
  /** That file's path within the folder or archive that was added. */
  readonly path: string;
  /** Shared by the frames of one camera recording or one video. */
  readonly recording?: string;
  /** Where its class came from. Missing means `given`. */
  readonly labelSource?: LabelSource;
  /** How the model's guess fared, if it was asked about at random. */
  readonly spotCheck?: SpotCheck;
  readonly pileFiles?: readonly PileFile[];
  /** The user has checked its class and stands by it. */
  readonly confirmed?: boolean;
  /** The user wants it in the test even if it looks like a copy of a training photo. */
  readonly keptInTest?: boolean;
  /** It came in a test set, and is held out once it has a class and there are training photos. */
  readonly fromTestSet?: boolean;
  /** Kept out of training, to judge the model by. */
  readonly heldOut: boolean;
  readonly order: number;
  /** The small copy without metadata. Features come from this and from nothing else. */
  readonly copy: Blob;
}

/** The photo in another class, or in the pile. What was known about its old label is void. */
export function relabelled(photo: Photo, classId: Photo["classId"], source?: LabelSource): Photo {
  const {
    confirmed: _confirmed,
    labelSource: _source,
    fromTestSet: _test,
    spotCheck: _check,
    ...rest
  } = photo;
  return classId && source ? { ...rest, classId, labelSource: source } : { ...rest, classId };
}

/** Never changed in place: an edit makes new maps, and shares the entries that it left alone. */
export interface Contents {
  readonly classes: ReadonlyMap<string, PhotoClass>;
  readonly photos: ReadonlyMap<string, Photo>;
}

/** New values by id. `undefined` removes. */
export type Changes<T> = Map<string, T | undefined>;

export interface Patch {
  classes?: Changes<PhotoClass>;
  photos?: Changes<Photo>;
  /** A new name for the project. */
  name?: string;
}

export const NO_CONTENTS: Contents = { classes: new Map(), photos: new Map() };

export const byId = <T extends { id: string }>(items: readonly T[]): Map<string, T> =>
  new Map(items.map((item) => [item.id, item]));

export const removing = (ids: Iterable<string>): Changes<never> =>
  new Map(Array.from(ids, (id) => [id, undefined]));

export const inOrder = <T extends { order: number }>(items: ReadonlyMap<string, T>): T[] =>
  [...items.values()].sort((a, b) => a.order - b.order);

/** The pile is under `undefined`. */
export function byClass(photos: readonly Photo[]): Map<Photo["classId"], Photo[]> {
  const groups = new Map<Photo["classId"], Photo[]>();
  for (const photo of photos) {
    if (!groups.has(photo.classId)) groups.set(photo.classId, []);
    groups.get(photo.classId)?.push(photo);
  }
  return groups;
}

export const nextOrder = (sorted: readonly { order: number }[]): number =>
  (sorted.at(-1)?.order ?? -1) + 1;

function patched<T>(items: ReadonlyMap<string, T>, changes?: Changes<T>): ReadonlyMap<string, T> {
  if (!changes?.size) return items;
  const result = new Map(items);
  for (const [id, item] of changes) {
    if (item) result.set(id, item);
    else result.delete(id);
  }
  return result;
}

/** Removing a class removes the photos still in it. */
export function applyPatch(contents: Contents, patch: Patch): Contents {
  const classes = patched(contents.classes, patch.classes);
  const photos = patched(contents.photos, patch.photos);
  const orphans = [...photos.values()].filter(({ classId }) => classId && !classes.has(classId));
  return { classes, photos: patched(photos, removing(orphans.map((photo) => photo.id))) };
}

function changesBetween<T>(from: ReadonlyMap<string, T>, to: ReadonlyMap<string, T>): Changes<T> {
  const changes: Changes<T> = new Map();
  if (from === to) return changes;
  for (const [id, item] of to) if (from.get(id) !== item) changes.set(id, item);
  for (const id of from.keys()) if (!to.has(id)) changes.set(id, undefined);
  return changes;
}

/** The patch that turns one state into another. Undo and saving are both built on it. */
export const difference = (from: Contents, to: Contents) => ({
  classes: changesBetween(from.classes, to.classes),
  photos: changesBetween(from.photos, to.photos),
});
