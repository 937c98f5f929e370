import { anySignal } from "../../../library/compat.ts";
import { findDuplicates } from "../../../library/import/duplicates.ts";
import { mayBePhoto } from "../../../library/import/file-kinds.ts";
import { checkRoom } from "../../../library/import/limits.ts";
import type { Plan } from "../../../library/import/plan.ts";
import { ArchiveError } from "../../../library/import/source-file.ts";
import { prepareFeatures, readPhotos } from "../../../library/photos/read.ts";
import { every, progressPacer } from "../../../library/workers/pace.ts";
import { newQueue } from "../../../library/workers/queue.ts";
import { remember } from "../feature-cache.ts";
import { rememberOriginal } from "../originals.ts";
import { classById, kind, type Photo, photoById, photos, whileOpen } from "../store.ts";
import { type Arrival, Intake, type Target } from "./intake.ts";
import { reclaimTestPhotos } from "./labels.ts";
import { importProgress, noteFindings, type Report } from "./state.ts";

const COMMIT_EVERY_MS = 500;
const FEW_PHOTOS = 10;

const classNameOf = ({ classId }: Photo) => classId && classById.peek().get(classId)?.name;
const labelled = (className: string | undefined, name: string) => `${className}\n${name}`;

/** Refuses before any work. Photos that seem to be here already, from a cut import, are free. */
function checkPlan(plan: Plan): void {
  const here = new Set(photos.peek().map((photo) => labelled(classNameOf(photo), photo.name)));
  const likely = plan.photos.filter(({ path }) => mayBePhoto(path));
  const fresh = likely.filter(({ className, name }) => !here.has(labelled(className, name)));
  const names = new Set(Array.from(classById.peek().values(), ({ name }) => name));
  for (const { className } of likely) if (className !== undefined) names.add(className);
  checkRoom({ photos: photos.peek().length + fresh.length, classes: names.size });
}

/** Marks the arrivals that repeat a photo, or take the place of one in the project. */
async function withVerdicts(arrivals: Arrival[]): Promise<Arrival[]> {
  const twins = [...new Set(arrivals.flatMap(({ id }) => photoById.peek().get(id) ?? []))];
  const known = twins.map((photo) => ({ ...photo, className: classNameOf(photo) }));
  for (const { photo, kept, twoLabels } of await findDuplicates([...known, ...arrivals])) {
    const replaces = photo < known.length;
    const arrival = arrivals[(replaces ? kept : photo) - known.length];
    if (arrival) Object.assign(arrival, { replaces, twoLabels });
  }
  return arrivals;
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
  checkPlan(plan);
  const open = whileOpen();
  const halt = new AbortController();
  const before = structuredClone(report);
  const intake = new Intake(report, target, halt);
  intake.expect(new Set(plan.photos.map(({ className }) => className)));
  noteFindings(report, plan);

  const finished = new Map<number, Arrival | undefined>();
  let next = 0;
  const inTurn = newQueue();
  const commit = () =>
    inTurn(async () => {
      if (open.aborted || halt.signal.aborted) return;
      const ready: Arrival[] = [];
      for (; finished.has(next); finished.delete(next++)) {
        const arrival = finished.get(next);
        if (arrival) ready.push(arrival);
      }
      const judged = await withVerdicts(ready);
      if (!open.aborted && !halt.signal.aborted) intake.commit(judged);
    });

  const alongside = featuresAlongside(plan);
  const commitIsDue = every(COMMIT_EVERY_MS);
  const isShown = progressPacer();
  try {
    await readPhotos(plan.photos, {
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
      async onPhoto(planned, { id, copy, features, fingerprint }, index) {
        if (id && !open.aborted) rememberOriginal(id, planned.source);
        if (copy) remember({ copy }, { ...features, fingerprint });
        finished.set(index, id && copy ? { ...planned, id, copy } : undefined);
        if (commitIsDue()) await commit();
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
    await commit();
    const isAimed = target.classId || target.pile;
    if (!isAimed && !open.aborted && !halt.signal.aborted) reclaimTestPhotos(intake.step, report);
  }
}
