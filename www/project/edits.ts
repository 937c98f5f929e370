import { checkRoom } from "../../library/import/limits.ts";
import { cleanName, newClassName } from "../../library/import/names.ts";
import { counted } from "../../library/text/format.ts";
import { byId, nextOrder, type Patch, type Photo, removing } from "./contents.ts";
import { newStep, perform } from "./history.ts";
import { newId } from "./ids.ts";
import { classById, classes, photoById, photosByClass } from "./store.ts";

const edit = (label: string, patch: Patch): void => perform(newStep(label), patch);
const quoted = (classId: string): string => `“${classById.peek().get(classId)?.name}”`;

const existing = (ids: Iterable<string>): Photo[] =>
  [...ids].flatMap((id) => photoById.peek().get(id) ?? []);

const changed = (photos: readonly Photo[], fields: Partial<Photo>) =>
  byId(photos.map((photo) => ({ ...photo, ...fields })));

export const classNamed = (name: string) => classes.peek().find((each) => each.name === name);

/** Adds an empty class and gives its id. */
export function addClass(): string {
  const others = classes.peek();
  checkRoom({ classes: others.length + 1 });
  const name = newClassName(others);
  const added = { id: newId(), name, order: nextOrder(others) };
  edit(`Add “${name}”`, { classes: byId([added]) });
  return added.id;
}

/** Throws if the name is empty or belongs to another class. */
export function renameClass(id: string, wanted: string): void {
  const name = cleanName(wanted);
  const renamed = classById.peek().get(id);
  if (!renamed || renamed.name === name) return;
  if (!name) throw new Error("A class needs a name.");
  if (classNamed(name)) throw new Error(`Another class is called “${name}”. Merge them instead.`);
  edit(`Rename ${quoted(id)} to “${name}”`, { classes: byId([{ ...renamed, name }]) });
}

export function deleteClass(id: string): void {
  if (!classById.peek().has(id)) return;
  mergedInto.delete(id);
  edit(`Delete ${quoted(id)}`, { classes: removing([id]) });
}

const mergedInto = new Map<string, string>();

export function mergeClasses(from: string, into: string): void {
  if (from === into || !classById.peek().has(from) || !classById.peek().has(into)) return;
  mergedInto.delete(into);
  mergedInto.set(from, into);
  edit(`Merge ${quoted(from)} into ${quoted(into)}`, {
    classes: removing([from]),
    photos: changed(photosByClass.peek().get(from) ?? [], { classId: into }),
  });
}

/** Where photos still on their way to a class go: it may have been merged, or deleted. */
export function survivorOf(classId: string | undefined): string | undefined {
  if (classId === undefined || classById.peek().has(classId)) return classId;
  return survivorOf(mergedInto.get(classId));
}

export function movePhotos(ids: Iterable<string>, classId: string): void {
  if (!classById.peek().has(classId)) return;
  const moved = existing(ids).filter((photo) => photo.classId !== classId);
  edit(`Move ${counted(moved.length, "photo")} to ${quoted(classId)}`, {
    photos: changed(moved, { classId }),
  });
}

export function deletePhotos(ids: Iterable<string>): void {
  const deleted = existing(ids).map((photo) => photo.id);
  edit(`Delete ${counted(deleted.length, "photo")}`, { photos: removing(deleted) });
}

export function setHeldOut(ids: Iterable<string>, heldOut: boolean): void {
  const affected = existing(ids).filter((photo) => photo.heldOut !== heldOut);
  edit(`${heldOut ? "Hold out" : "Train on"} ${counted(affected.length, "photo")}`, {
    photos: changed(affected, { heldOut }),
  });
}
