import { checkRoom } from "../../../library/import/limits.ts";
import { freeName, newClassName } from "../../../library/import/names.ts";
import type { Planned } from "../../../library/import/plan.ts";
import { counted } from "../../../library/text/format.ts";
import { nextOrder, type Photo, type PhotoClass, relabelled } from "../contents.ts";
import { classNamed, removalsOf, survivorOf } from "../edits.ts";
import { backdate, newStep, nextUndo, perform, retract, type Step } from "../history.ts";
import { newId } from "../ids.ts";
import { nextTurn } from "../spot-checks.ts";
import { classById, classes, photoById, photos } from "../store.ts";
import type { Report } from "./state.ts";

export interface Target {
  /** All photos go to this class, whatever their source says. */
  classId?: string;
  /** All photos go to the unlabelled pile, whatever their source says. */
  pile?: boolean;
}

export interface Arrival extends Omit<Planned, "source"> {
  id: string;
  copy: Blob;
  /** By the rule for duplicates, it takes the place of the same photo in the project. */
  replaces?: boolean;
  /** It repeats a photo of another class. */
  twoLabels?: boolean;
}

function sameAs({ name, classId }: Photo, newClasses: ReadonlyMap<string, PhotoClass>): string {
  const home = classId && (newClasses.get(classId) ?? classById.peek().get(classId));
  return `The same as “${name}” ${home ? `in “${home.name}”` : "among the unlabelled photos"}.`;
}

const lastStepOf = new WeakMap<Report, Step>();

/** A new step, which the report's Undo takes back. */
export function stepOf(report: Report, label: string, work?: AbortController): Step {
  const step = newStep(label, work);
  lastStepOf.set(report, step);
  return step;
}

/** Whether Undo would now take back the import that a report tells of. */
export const isNextUndo = (report: Report): boolean =>
  nextUndo.value !== undefined && nextUndo.value === lastStepOf.get(report);

/** Whether the user has taken back the import that a report tells of. */
export const isUndone = (report: Report): boolean =>
  lastStepOf.get(report)?.isUndone.value ?? false;

/** Puts arriving photos into the open project, batch by batch, as one step of the history. */
export class Intake {
  /** Chosen once for each name, so that a class can be renamed, merged or deleted meanwhile. */
  readonly #classIds = new Map<string, string>();
  readonly #report: Report;
  readonly #target: Target;
  readonly step: Step;

  /** `work` is aborted when the step is undone before it is complete. */
  constructor(report: Report, target: Target, work: AbortController) {
    this.#report = report;
    this.#target = target;
    this.step = stepOf(report, "Add photos", work);
  }

  /** Ties names to the classes that have them now. */
  expect(classNames: Iterable<string | undefined>): void {
    for (const name of classNames) {
      const existing = name && classNamed(name);
      if (existing) this.#classIds.set(name, existing.id);
    }
  }

  commit(arrivals: Arrival[]): void {
    const report = this.#report;
    const newClasses = new Map<string, PhotoClass>();
    const newPhotos = new Map<string, Photo>();
    /** Photos of the project that came again without a label. */
    const repeated = new Map<string, Photo>();
    let turn = nextTurn();
    const firstOrder = nextOrder(photos.peek());
    for (const arrival of arrivals) {
      const { id, copy, path, name, className, heldOut, recording, replaces } = arrival;
      const { classId: aim, pile } = this.#target;
      const label = pile ? undefined : aim ? "" : className;
      const twin = newPhotos.get(id) ?? repeated.get(id) ?? photoById.peek().get(id);
      // A photo that waits in the pile takes the first label that comes for it.
      if (twin && (twin.classId || label === undefined)) {
        const clash = arrival.twoLabels ? ` It has two labels: here it is “${className}”.` : "";
        const fate = replaces ? " That was a test photo, and is now trained on." : "";
        report.duplicates.push({ path, reason: sameAs(twin, newClasses) + clash + fate });
        if (label === undefined && !twin.pileFiles?.some((file) => file.path === path)) {
          const file = { path, turn: turn++, ...(twin.classId && { hadClass: true }) };
          const own = twin.classId ? [] : [{ path: twin.path, turn: -1 }];
          const pileFiles = [...(twin.pileFiles ?? own), file];
          (newPhotos.has(id) ? newPhotos : repeated).set(id, { ...twin, pileFiles });
        }
        if (!replaces || label === undefined) continue;
      }
      const order = firstOrder + newPhotos.size;
      const photo = twin
        ? { ...twin, heldOut }
        : {
            id,
            classId: undefined,
            name,
            path,
            heldOut,
            order,
            copy,
            ...(recording && { recording }),
          };
      const wanted = label === undefined ? undefined : this.#classFor(label, newClasses);
      const classId = wanted && !newClasses.has(wanted) ? this.#follow(photo, wanted) : wanted;
      if (wanted && !classId) {
        report.skipped.push({ path, reason: "Its class was deleted." });
        continue;
      }
      newPhotos.set(id, {
        ...relabelled(photo, classId),
        ...(arrival.fromTestSet && { fromTestSet: true }),
        ...(!classId && { pileFiles: [{ path, turn: turn++ }] }),
      });
      if (classId) report.classIds.add(classId);
      report.heldOut += Number(photo.heldOut);
    }
    checkRoom({
      photos:
        photoById.peek().size +
        [...newPhotos.keys()].filter((id) => !photoById.peek().has(id)).length,
      classes: classById.peek().size + newClasses.size,
    });
    report.added += newPhotos.size;
    report.unlabelled += [...newPhotos.values()].filter(({ classId }) => !classId).length;
    this.step.label = `Add ${counted(report.added, "photo")}`;
    perform(this.step, { classes: newClasses, photos: new Map([...repeated, ...newPhotos]) });
  }

  retract(): void {
    retract(this.step);
  }

  /** Takes a photo through the merges or the deletion that it came too late for. */
  #follow(photo: Photo, wanted: string): string | undefined {
    for (const { classId, step } of removalsOf(wanted)) {
      backdate(relabelled(photo, classId), this.step, step);
    }
    return survivorOf(wanted);
  }

  /** A class is made with its first good photo, so a folder of other files makes none. */
  #classFor(wanted: string, made: Map<string, PhotoClass>): string {
    const known = this.#target.classId ?? this.#classIds.get(wanted) ?? classNamed(wanted)?.id;
    if (known) return known;
    const others = [...classes.peek(), ...made.values()];
    const taken = others.map(({ name }) => name);
    const name = freeName(wanted || newClassName(others), taken);
    const id = newId();
    made.set(id, { id, name, order: nextOrder(others) });
    this.#classIds.set(wanted, id);
    return id;
  }
}
