import { anySignal } from "../../../library/compat.ts";
import { ArchiveError } from "../../../library/import/entry.ts";
import { mayBePhoto } from "../../../library/import/folders.ts";
import { checkRoom } from "../../../library/import/limits.ts";
import type { Plan, Planned } from "../../../library/import/plan.ts";
import { prepareFeatures, readPhotos } from "../../../library/photos/read.ts";
import { every, progressPacer } from "../../../library/workers/pace.ts";
import { remember } from "../feature-cache.ts";
import { classById, kind, type Photo, photos, whileOpen } from "../store.ts";
import { type Arrival, arrivalOf, Intake, type Target } from "./intake.ts";
import { importProgress, type Report, unnamedClasses } from "./state.ts";

const COMMIT_EVERY_MS = 500;
const FEW_PHOTOS = 10;

const classNameOf = ({ classId }: Photo) => classId && classById.peek().get(classId)?.name;
const labelled = (className: string | undefined, name: string) => `${className}\n${name}`;

/** Refuses before any work. Photos that seem to be here already, from a cut import, are free. */
function checkPlan(plan: Plan, target: Target): void {
  const classes = classById.peek();
  const here = new Set(photos.peek().map((photo) => labelled(classNameOf(photo), photo.name)));
  const likely = plan.photos.filter(({ path }) => mayBePhoto(path));
  const fresh = likely.filter(
    ({ className, name }) => !here.has(labelled(target.pile ? undefined : className, name)),
  );
  const names = new Set(Array.from(classes.values(), ({ name }) => name));
  if (!target.classId && !target.pile) {
    for (const { className } of likely) if (className !== undefined) names.add(className);
  }
  checkRoom({ photos: photos.peek().length + fresh.length, classes: names.size });
}

/** A test set with nothing to test is there to be trained on. */
function withTrainingPhotos(planned: Planned[]): Planned[] {
  const names = new Set(planned.flatMap(({ className, heldOut }) => (heldOut ? [className] : [])));
  const hasTraining =
    planned.some(({ className, heldOut }) => !heldOut && names.has(className)) ||
    photos.peek().some((photo) => !photo.heldOut && names.has(classNameOf(photo)));
  return hasTraining ? planned : planned.map((each) => ({ ...each, heldOut: false }));
}

/**
 * Which features to compute in the same pass as the copy, which saves decoding it again. Photos
 * never wait for that: not for the network to load, and not for `sharp`.
 */
function featuresAlongside(plan: Plan): () => "fast"[] {
  let isLoaded = false;
  if (kind.peek() === "fast" && plan.photos.length > FEW_PHOTOS) {
    prepareFeatures("fast").then(
      () => (isLoaded = true),
      // Computing the features that are still missing reports it.
      () => {},
    );
  }
  return () => (isLoaded && kind.peek() === "fast" ? ["fast"] : []);
}

/**
 * Reads a plan's photos into the open project, in the plan's order whichever finishes first. If it
 * is cancelled, those that have arrived stay. If their zip turns out to be damaged, none do.
 */
export async function carryOut(plan: Plan, target: Target, report: Report, cancel: AbortSignal) {
  // Photos to relabel may be here already, which shows only once they are read.
  if (!target.relabel) checkPlan(plan, target);
  const open = whileOpen();
  const halt = new AbortController();
  const before = structuredClone(report);
  const intake = new Intake(report, target, halt);
  intake.expect(new Set(plan.photos.map(({ className }) => className)));
  report.skipped = report.skipped.concat(plan.skipped);
  report.systemFiles += plan.systemFiles;

  const finished = new Map<number, Arrival | undefined>();
  let next = 0;
  function commit(): void {
    if (open.aborted || halt.signal.aborted) return;
    const ready: Arrival[] = [];
    for (; finished.has(next); finished.delete(next++)) {
      const arrival = finished.get(next);
      if (arrival) ready.push(arrival);
    }
    intake.commit(ready);
  }

  const alongside = featuresAlongside(plan);
  const commitIsDue = every(COMMIT_EVERY_MS);
  const isShown = progressPacer();
  try {
    await readPhotos(withTrainingPhotos(plan.photos), {
      get features() {
        return alongside();
      },
      copy: true,
      signal: anySignal(cancel, halt.signal),
      identify: true,
      async source(planned) {
        try {
          return await planned.source();
        } catch (error) {
          if (error instanceof ArchiveError) halt.abort(error);
          throw error;
        }
      },
      async onPhoto(planned, { copy, features, fingerprint }, index) {
        if (copy) remember({ copy }, { ...features, fingerprint });
        finished.set(index, copy && (await arrivalOf(planned, copy)));
        if (commitIsDue()) commit();
      },
      onProblem({ path }, { message }, index) {
        finished.set(index, undefined);
        report.skipped.push({ path, reason: message });
      },
      onProgress(progress) {
        if (isShown(progress)) importProgress.value = { label: "Adding photos", progress };
      },
    });
  } catch (error) {
    if (error instanceof ArchiveError && !open.aborted) {
      intake.retract();
      Object.assign(report, before);
    }
    throw error;
  } finally {
    commit();
    const unnamed = [...plan.garbled].flatMap(([name, guesses]) => {
      const id = intake.classIds.get(name);
      return id ? [[id, guesses] as const] : [];
    });
    unnamedClasses.value = new Map([...unnamedClasses.peek(), ...unnamed]);
  }
}
