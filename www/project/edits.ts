import { checkRoom } from "../../library/import/limits.ts";
import { cleanName, newClassName } from "../../library/import/names.ts";
import { counted } from "../../library/text/format.ts";
import {
  byId,
  type LabelSource,
  nextOrder,
  type Patch,
  type Photo,
  relabelled,
  removing,
} from "./contents.ts";
import { newStep, perform, type Step } from "./history.ts";
import { newId } from "./ids.ts";
import { classById, classes, onClose, photoById, photosByClass, projectName } from "./store.ts";

const PAST = {
  Add: "Added",
  Confirm: "Confirmed",
  Delete: "Deleted",
  Keep: "Kept",
  Leave: "Left",
  Merge: "Merged",
  Move: "Moved",
  Rename: "Renamed",
  Return: "Returned",
};

/** The verb and its object name the step on the Undo button, and tell afterwards what it did. */
function edit(verb: keyof typeof PAST, object: string, patch: Patch): Step {
  const step = newStep(`${verb} ${object}`);
  perform(step, patch, `${PAST[verb]} ${object}.`);
  return step;
}

const quoted = (classId: string): string => `“${classById.peek().get(classId)?.name}”`;

const existing = (ids: Iterable<string>): Photo[] =>
  [...ids].flatMap((id) => photoById.peek().get(id) ?? []);

const changed = (photos: readonly Photo[], fields: Partial<Photo>) =>
  byId(photos.map((photo) => ({ ...photo, ...fields })));

export const classNamed = (name: string) => classes.peek().find((each) => each.name === name);

/** Throws if the name is empty. */
export function renameProject(wanted: string): void {
  const name = cleanName(wanted);
  if (!name) throw new Error("A project needs a name.");
  if (name !== projectName.peek()) edit("Rename", `the project to “${name}”`, { name });
}

/** Adds an empty class and gives its id. */
export function addClass(): string {
  const others = classes.peek();
  checkRoom({ classes: others.length + 1 });
  const name = newClassName(others);
  const added = { id: newId(), name, order: nextOrder(others) };
  edit("Add", `“${name}”`, { classes: byId([added]) });
  return added.id;
}

/** Throws if the name is empty or belongs to another class. */
export function renameClass(id: string, wanted: string): void {
  const name = cleanName(wanted);
  const renamed = classById.peek().get(id);
  if (!renamed || renamed.name === name) return;
  if (!name) throw new Error("A class needs a name.");
  if (classNamed(name)) throw new Error(`Another class is called “${name}”. Merge them instead.`);
  edit("Rename", `${quoted(id)} to “${name}”`, { classes: byId([{ ...renamed, name }]) });
}

/** The edit that took a class away, and the class that took its photos, if it was merged. */
interface Removal {
  step: Step;
  into?: string;
}

const removals = new Map<string, Removal>();
onClose(() => removals.clear());

export function deleteClass(id: string): void {
  if (!classById.peek().has(id)) return;
  const size = photosByClass.peek().get(id)?.length;
  const object = size ? `${quoted(id)} and its ${counted(size, "photo")}` : quoted(id);
  removals.set(id, { step: edit("Delete", object, { classes: removing([id]) }) });
}

export function mergeClasses(from: string, into: string): void {
  if (from === into || !classById.peek().has(from) || !classById.peek().has(into)) return;
  const moved = photosByClass.peek().get(from) ?? [];
  const step = edit("Merge", `${quoted(from)} into ${quoted(into)}`, {
    classes: removing([from]),
    photos: byId(moved.map((photo) => relabelled(photo, into, photo.labelSource))),
  });
  removals.set(from, { step, into });
}

/** The merges, and perhaps a final deletion, that have befallen a class. */
export function removalsOf(classId: string | undefined): (Removal & { classId: string })[] {
  const removal = classId && removals.get(classId);
  if (!removal || removal.step.isUndone.peek()) return [];
  return [{ ...removal, classId }, ...removalsOf(removal.into)];
}

/** Where photos still on their way to a class go: it may have been merged, or deleted. */
export function survivorOf(classId: string): string | undefined {
  const last = removalsOf(classId).at(-1);
  const survivor = last ? last.into : classId;
  return survivor && classById.peek().has(survivor) ? survivor : undefined;
}

/** Gives photos a class or, with none, puts them in the pile. */
export function movePhotos(
  ids: Iterable<string>,
  classId: string | undefined,
  source?: LabelSource,
): void {
  if (classId !== undefined && !classById.peek().has(classId)) return;
  const moved = existing(ids).filter((photo) => photo.classId !== classId);
  const place = classId ? quoted(classId) : "the unlabelled photos";
  edit("Move", `${counted(moved.length, "photo")} to ${place}`, {
    photos: byId(moved.map((photo) => relabelled(photo, classId, source))),
  });
}

/** The user has checked these photos' classes. That holds until a photo's class changes. */
export function confirmLabels(ids: Iterable<string>): void {
  const affected = existing(ids).filter(({ classId, confirmed }) => classId && !confirmed);
  edit("Confirm", counted(affected.length, "label"), {
    photos: changed(affected, { confirmed: true }),
  });
}

/** Keeps held-out photos in the test although they look like copies of training photos. */
export function keepInTest(ids: Iterable<string>, keptInTest = true): void {
  const affected = existing(ids).filter((each) => each.heldOut && !!each.keptInTest !== keptInTest);
  const amount = counted(affected.length, "photo");
  edit(keptInTest ? "Keep" : "Leave", `${amount} ${keptInTest ? "in" : "out of"} the test`, {
    photos: changed(affected, { keptInTest }),
  });
}

export function deletePhotos(ids: Iterable<string>): void {
  const deleted = existing(ids).map((photo) => photo.id);
  edit("Delete", counted(deleted.length, "photo"), { photos: removing(deleted) });
}

export function setHeldOut(ids: Iterable<string>, heldOut: boolean): void {
  const affected = existing(ids).filter((photo) => photo.heldOut !== heldOut);
  const amount = counted(affected.length, "photo");
  edit(heldOut ? "Keep" : "Return", `${amount} ${heldOut ? "for testing" : "to training"}`, {
    photos: changed(affected, { heldOut, keptInTest: undefined, fromTestSet: undefined }),
  });
}
