// What an import changes about photos that are in the project already.
import { checkRoom } from "../../../library/import/limits.ts";
import type { Plan, Planned } from "../../../library/import/plan.ts";
import { counted } from "../../../library/text/format.ts";
import { byId, nextOrder, type Photo, type PhotoClass, relabelled } from "../contents.ts";
import { classNamed } from "../edits.ts";
import { perform, type Step } from "../history.ts";
import { newId } from "../ids.ts";
import { withSpotChecks } from "../spot-checks.ts";
import { classes, photoById, photos, photosByClass } from "../store.ts";
import { stepOf } from "./intake.ts";
import { noteFindings, type Report } from "./state.ts";

export const TRAINS_ON_TEST =
  "These are test photos. They are trained on until training photos are imported.";

export const hasTrainingPhotos = (classId: string) =>
  photosByClass
    .peek()
    .get(classId)
    ?.some(({ heldOut, fromTestSet }) => !heldOut && !fromTestSet) ?? false;

/** The open project, as the layout rules want to know it. Each photo's source is its stored copy. */
export const destination = () => ({
  classes: classes
    .peek()
    .map(({ id, name }) => ({ name, hasTrainingPhotos: hasTrainingPhotos(id) })),
  photos: photos.peek().map(({ id, path, name, copy }): Planned & { id: string } => {
    return { id, path, name, className: undefined, heldOut: false, source: () => copy };
  }),
});

/** Holds out the test photos that were trained on, once one of their classes has others. */
export function reclaimTestPhotos(step: Step, report: Report): void {
  const lent = photos.peek().filter(({ classId, fromTestSet }) => classId && fromTestSet);
  const lentTo = new Set(lent.map(({ classId }) => classId));
  if (![...report.classIds].some((id) => lentTo.has(id) && hasTrainingPhotos(id))) return;
  const held = lent.map((photo) => ({ ...photo, heldOut: true, fromTestSet: undefined }));
  perform(step, { photos: byId(held) });
  report.notes.push(`Now kept for testing: ${counted(held.length, "test photo")} added earlier.`);
}

/** Gives the project's photos the labels of a table, as one step. The plan is of `destination`. */
export function applyLabels(plan: Plan, report: Report): void {
  const made = new Map<string, PhotoClass>();
  function classFor(name: string): string {
    const order = nextOrder(classes.peek()) + made.size;
    const known = classNamed(name);
    if (known) return known.id;
    const added = made.get(name) ?? { id: newId(), name, order };
    made.set(name, added);
    return added.id;
  }
  const changed: Photo[] = [];
  const labelledPaths = new Set<string>();
  for (const planned of plan.photos as (Planned & { id: string })[]) {
    const photo = photoById.peek().get(planned.id);
    if (photo?.classId) labelledPaths.add(photo.path);
    if (!photo || !planned.className) continue;
    const classId = classFor(planned.className);
    const heldOut = photo.heldOut || planned.heldOut;
    const fromTestSet = (!heldOut && (photo.fromTestSet || planned.fromTestSet)) || undefined;
    if (classId === photo.classId && heldOut === photo.heldOut) continue;
    changed.push({ ...relabelled(photo, classId), heldOut, fromTestSet });
  }
  checkRoom({ classes: classes.peek().length + made.size });

  const moved = changed.filter(({ id, classId }) => {
    return (photoById.peek().get(id)?.classId ?? classId) !== classId;
  });
  // A table need not mention photos that have a class.
  const tableProblems = plan.tableProblems.filter(
    ({ path, reason }) => !(labelledPaths.has(path) && reason.includes("no row")),
  );
  noteFindings(report, { ...plan, tableProblems });
  if (moved.length > 0) report.notes.push(`${counted(moved.length, "photo")} had another class.`);
  report.labelled = (report.labelled ?? 0) + changed.length;
  for (const { classId = "", heldOut } of changed) {
    report.classIds.add(classId);
    report.heldOut += Number(heldOut);
  }
  const step = stepOf(report, `Label ${counted(changed.length, "photo")}`);
  perform(step, withSpotChecks({ classes: byId([...made.values()]), photos: byId(changed) }));
  reclaimTestPhotos(step, report);
  if (changed.some(({ id }) => photoById.peek().get(id)?.fromTestSet) && plan.notes.length === 0) {
    report.notes.push(TRAINS_ON_TEST);
  }
}
