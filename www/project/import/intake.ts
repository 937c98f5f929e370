import { checkRoom } from "../../../library/import/limits.ts";
import { freeName, newClassName } from "../../../library/import/names.ts";
import type { Planned } from "../../../library/import/plan.ts";
import { counted } from "../../../library/text/format.ts";
import { nextOrder, type Photo, type PhotoClass } from "../contents.ts";
import { classNamed, survivorOf } from "../edits.ts";
import { newStep, perform, retract, type Step } from "../history.ts";
import { newId, photoId } from "../ids.ts";
import { classById, classes, photoById, photos } from "../store.ts";
import type { Report } from "./state.ts";

export interface Target {
  /** All photos go to this class, whatever their source says. */
  classId?: string;
  /** A photo that the project has in another class moves, instead of counting as a duplicate. */
  relabel?: boolean;
}

export interface Arrival extends Omit<Planned, "source"> {
  id: string;
  copy: Blob;
}

export async function arrivalOf(planned: Omit<Planned, "source">, copy: Blob): Promise<Arrival> {
  return { ...planned, id: await photoId(copy), copy };
}

/** Puts arriving photos into the open project, batch by batch, as one step of the history. */
export class Intake {
  /** Chosen once for each name, so that a class can be renamed, merged or deleted meanwhile. */
  readonly classIds = new Map<string, string>();
  readonly #report: Report;
  readonly #target: Target;
  readonly #step: Step;

  /** `work` is aborted when the step is undone before it is complete. */
  constructor(report: Report, target: Target, work: AbortController) {
    this.#report = report;
    this.#target = target;
    this.#step = newStep("Add photos", work);
  }

  /** Ties names to the classes that have them now. */
  expect(classNames: Iterable<string>): void {
    for (const name of classNames) {
      const existing = classNamed(name);
      if (existing) this.classIds.set(name, existing.id);
    }
  }

  commit(arrivals: Arrival[]): void {
    const report = this.#report;
    const newClasses = new Map<string, PhotoClass>();
    const newPhotos = new Map<string, Photo>();
    const firstOrder = nextOrder(photos.peek());
    for (const { id, copy, path, name, className, heldOut } of arrivals) {
      const twin = newPhotos.get(id) ?? photoById.peek().get(id);
      if (twin && !this.#target.relabel) {
        const home = newClasses.get(twin.classId) ?? classById.peek().get(twin.classId);
        report.duplicates.push({ path, reason: `The same as “${twin.name}” in “${home?.name}”.` });
        continue;
      }
      const classId = this.#classFor(className, newClasses);
      if (!classId) {
        report.skipped.push({ path, reason: "Its class was deleted." });
        continue;
      }
      const order = firstOrder + newPhotos.size;
      newPhotos.set(id, { ...(twin ?? { id, name, heldOut, order, copy }), classId });
      report.classIds.add(classId);
      report.heldOut += Number(heldOut);
    }
    checkRoom({
      photos:
        photoById.peek().size +
        [...newPhotos.keys()].filter((id) => !photoById.peek().has(id)).length,
      classes: classById.peek().size + newClasses.size,
    });
    report.added += newPhotos.size;
    this.#step.label = `Add ${counted(report.added, "photo")}`;
    perform(this.#step, { classes: newClasses, photos: newPhotos });
  }

  retract(): void {
    retract(this.#step);
  }

  /** A class is made with its first good photo, so a folder of other files makes none. */
  #classFor(wanted: string, made: Map<string, PhotoClass>): string | undefined {
    const known = this.#target.classId ?? this.classIds.get(wanted) ?? classNamed(wanted)?.id;
    if (known) return made.has(known) ? known : survivorOf(known);
    const others = [...classes.peek(), ...made.values()];
    const taken = others.map(({ name }) => name);
    const name = freeName(wanted || newClassName(others), taken);
    const id = newId();
    made.set(id, { id, name, order: nextOrder(others) });
    this.classIds.set(wanted, id);
    return id;
  }
}
