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
import { withSpotChecks } from "./spot-checks.ts";
import { classById, classes, onClose, photoById, photosByClass, projectName } from "./store.ts";

const PAST = {
  Accept: "Accepted",
  Add: "Added",
  Confirm: "Confirmed",
  Delete: "Deleted",
  Keep: "Kept",
  Label: "Labelled",
  Leave: "Left",
  Merge: "Merged",
  Move: "Moved",
  Rename: "Renamed",
  Return: "Returned",
};

/** The verb and its object name the step on the Undo button, and tell afterwards what it did. */
function edit(verb: keyof typeof PAST, object: string, patch: Patch, isQuiet = false): Step {
  const step = newStep(`${verb} ${object}`);
  // Labelling only takes from the pile, and has to be quick in a large one.
  const whole = verb === "Label" ? patch : withSpotChecks(patch);
  perform(step, whole, isQuiet ? undefined : `${PAST[verb]} ${object}.`);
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

/** A typed name, and the class that has it already, if any. */
export interface Naming {
  readonly name: string;
  readonly existing: string | undefined;
}

/** Letter case makes no new class. Throws if the name is empty, or there is no room for its class. */
export function naming(typed: string): Naming {
  const name = cleanName(typed);
  if (!name) throw new Error("A class needs a name.");
  const isAlike = (other: { name: string }) => other.name.toLowerCase() === name.toLowerCase();
  const existing = (classNamed(name) ?? classes.peek().find(isAlike))?.id;
  if (!existing) checkRoom({ classes: classById.peek().size + 1 });
  return { name, existing };
}

/** Puts photos in the class with this id or name. Making the class is part of the same step. */
export function labelPhotos(
  ids: Iterable<string>,
  label: string | Naming,
  source: LabelSource,
  { spotCheck, isQuiet }: { spotCheck?: Photo["spotCheck"]; isQuiet?: boolean } = {},
): Step {
  const id = typeof label === "string" ? label : (label.existing ?? newId());
  const known = classById.peek().get(id);
  const home = known ?? { id, name: (label as Naming).name, order: nextOrder(classes.peek()) };
  const labelled = existing(ids).map((photo) => ({
    ...relabelled(photo, id, source),
    ...(spotCheck && { spotCheck }),
  }));
  const patch = { classes: byId(known ? [] : [home]), photos: byId(labelled) };
  return edit("Label", `${counted(labelled.length, "photo")} as “${home.name}”`, patch, isQuiet);
}

/** Gives each of these unlabelled photos the class that was guessed for it. */
export function acceptGuesses(
  among: readonly Photo[],
  guessOf: (photo: Photo) => string | undefined,
): void {
  const accepted = among.flatMap((photo) => {
    const classId = photo.classId ? undefined : guessOf(photo);
    return classId ? [relabelled(photo, classId, "accepted")] : [];
  });
  edit("Accept", counted(accepted.length, "guess", "guesses"), { photos: byId(accepted) });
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
  // A photo that is picked out from among the model's guesses is no fair sample of them.
  const isTrained = [...photosByClass.peek().keys()].filter(Boolean).length >= 2;
  const sourceOf = ({ classId, labelSource }: Photo) =>
    source ?? (labelSource === "accepted" || (!classId && isTrained) ? "asked" : labelSource);
  edit("Move", `${counted(moved.length, "photo")} to ${place}`, {
    photos: byId(
      moved.map((photo) => ({
        ...relabelled(photo, classId, sourceOf(photo)),
        // A test photo without a class would test nothing.
        heldOut: photo.heldOut && !!classId,
      })),
    ),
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
