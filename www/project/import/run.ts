// Takes whatever was dropped or picked, one import at a time.

import { anySignal } from "../../../library/compat.ts";
import { examine } from "../../../library/import/examine.ts";
import { withoutHiddenFiles } from "../../../library/import/file-kinds.ts";
import { cleanName } from "../../../library/import/names.ts";
import { type Plan, type Planned, planOf, tally } from "../../../library/import/plan.ts";
import type { FoundProject } from "../../../library/import/recognise.ts";
import { ArchiveError } from "../../../library/import/source-file.ts";
import type { Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import { newQueue } from "../../../library/workers/queue.ts";
import type { Incoming } from "../../photos/incoming.ts";
import { readProjectFile } from "../file/read.ts";
import { addProject, nameAfterImport } from "../projects.ts";
import { classById, isEmpty, projectName, whileOpen } from "../store.ts";
import { carryOut } from "./carry-out.ts";
import { planExample } from "./example.ts";
import type { Target } from "./intake.ts";
import { applyLabels, destination, hasTrainingPhotos, TRAINS_ON_TEST } from "./labels.ts";
import {
  importProgress,
  importReport,
  newReport,
  type Question,
  questions,
  type Report,
  whileImporting,
} from "./state.ts";
import { videosAmong, withFrames } from "./video.ts";

let cancellation = new AbortController();
const queue = newQueue();

/** Stops the running import and those waiting behind it. What has arrived stays. */
export function cancelImports(): void {
  cancellation.abort();
  cancellation = new AbortController();
}

type Job = (report: Report, signal: AbortSignal) => Promise<unknown>;

const isCancellation = (error: unknown) =>
  error instanceof DOMException && error.name === "AbortError";

function enqueue(title: string, job: Job, earlier?: Report): Promise<Report> {
  const open = whileOpen();
  const signal = anySignal(open, cancellation.signal);
  // Imports that were waiting in line share a report, so that none hides another's problems.
  const waited = importProgress.peek() !== undefined;
  async function run(): Promise<Report> {
    const report = (waited && importReport.peek()) || earlier || newReport();
    importReport.value = undefined;
    importProgress.value = { label: "Looking through the files" };
    try {
      if (open.aborted) throw new Error("Another project was opened first. Add this again.");
      signal.throwIfAborted();
      await job(report, signal);
    } catch (error) {
      const path = error instanceof ArchiveError ? error.file : title;
      if (isCancellation(error)) report.stopped = true;
      else report.refused.push({ path, reason: messageOf(error) });
    }
    importProgress.value = undefined;
    const onlyAsks = questions.peek().length > 0 && report.added + report.refused.length === 0;
    if (!onlyAsks && (!open.aborted || !report.stopped)) importReport.value = report;
    return report;
  }
  return whileImporting(() => queue(run));
}

/** A project that has no name and nothing in it yet is called after its first import. */
async function addPlan(
  plan: Plan,
  title: string,
  target: Target,
  report: Report,
  signal: AbortSignal,
) {
  const isFirst = isEmpty.peek();
  await carryOut(plan, target, report, signal);
  if (isFirst && title && !isEmpty.peek() && !signal.aborted) nameAfterImport(title);
}

/** Every photo of a plan for one class or for the pile, whatever its source says. */
function aimedAt({ classId }: Target, plan: Plan): Plan {
  const className = classId && classById.peek().get(classId)?.name;
  const isTest = ({ heldOut, fromTestSet = false }: Planned) => heldOut || fromTestSet;
  const canHoldOut = !!classId && (hasTrainingPhotos(classId) || !plan.photos.every(isTest));
  const photos = plan.photos.map((photo) => ({
    ...photo,
    className,
    heldOut: isTest(photo) && canHoldOut,
    fromTestSet: isTest(photo) && !canHoldOut,
  }));
  const trainsOnTest = classId && photos.some(({ fromTestSet }) => fromTestSet);
  return { ...plan, photos, tableProblems: [], notes: trainsOnTest ? [TRAINS_ON_TEST] : [] };
}

/** Class folders that land on one class are still classes: merging is easier than unmixing. */
const keepsItsClasses = ({ classId, pile }: Target, plan: Plan) =>
  !pile && (!classId || (plan.id !== "names" && tally(plan).classes.length > 1));

const isOneClass = (plan: Plan) =>
  tally(plan).classes.length === 1 && !plan.photos.some((each) => each.heldOut || each.fromTestSet);

async function openProject({ manifest, files }: FoundProject, report: Report, signal: AbortSignal) {
  const onProgress = (progress: Progress) => {
    importProgress.value = { label: "Opening the project", progress };
  };
  const opened = await readProjectFile(manifest, files, { signal, onProgress });
  signal.throwIfAborted();
  addProject(opened);
  report.opened = projectName.peek();
}

async function addFiles(files: Incoming[], target: Target, report: Report, signal: AbortSignal) {
  const found = await examine(files, { ...destination(), signal });
  const { title, readings, question, labelsKnownPhotos } = found;
  report.refused = report.refused.concat(found.refused);
  const [best] = readings;
  if (found.project) return openProject(found.project, report, signal);
  if (!best) return;
  if (!labelsKnownPhotos && !keepsItsClasses(target, best)) {
    return addPlan(aimedAt(target, best), title, target, report, signal);
  }
  const add = async (plan: Plan, ...[report, signal]: Parameters<Job>) =>
    labelsKnownPhotos ? applyLabels(plan, report) : addPlan(plan, title, {}, report, signal);
  // One folder of loose photos is more often a pile than a class, and one click makes it a class.
  const isLoneFolder = files.every(({ path }) => path.includes("/")) && isOneClass(best);
  const asPile = isLoneFolder && isEmpty.peek() && readings.find(({ id }) => id === "unlabelled");
  if (!question) return add(asPile || best, report, signal);

  signal.throwIfAborted();
  const asked: Question = {
    text: question,
    readings,
    answer(reading) {
      if (!questions.peek().includes(asked)) return;
      // The report so far tells of the files that came with these.
      if (reading) void enqueue(titleOf(files), (...job) => add(reading, ...job), report);
      questions.value = questions.peek().filter((other) => other !== asked);
    },
  };
  questions.value = [...questions.peek(), asked];
}

const titleOf = (files: Incoming[]) =>
  [...new Set(files.map(({ path }) => path.replace(/\/.*/s, "")))].slice(0, 3).join(", ");

/** Photos, folders, archives, tables and videos add to the open project. A project file opens anew. */
export function importFiles(files: Incoming[], target: Target = {}): Promise<Report> {
  return enqueue(titleOf(files), async (report, signal) => {
    const videos = new Set(videosAmong(files));
    const others = files.filter((file) => !videos.has(file));
    if (others.length > 0) await addFiles(others, target, report, signal);
    for (const video of videos) {
      const add = (plan: Plan) => addPlan(aimedAt(target, plan), "", target, report, signal);
      await withFrames(video, signal, add).catch((error) => {
        if (isCancellation(error)) throw error;
        report.refused.push({ path: video.path, reason: messageOf(error) });
      });
    }
  });
}

/** Each file is a photo for the pile, in this order, whatever its name or its folder says. */
export function importToSort(files: Incoming[]): Promise<Report> {
  return enqueue(titleOf(files), async (report, signal) => {
    const photos = withoutHiddenFiles(files).map(({ file, path }) => {
      const name = cleanName(file.name);
      return { path, name, className: undefined, heldOut: false, source: () => file };
    });
    if (photos.length === 0) throw new Error("That folder has no photos in it.");
    await carryOut(planOf(photos), { pile: true }, report, signal);
  });
}

export const importExample = (): Promise<Report> =>
  enqueue("The example", async (...job) => addPlan(await planExample(), "Drawings", {}, ...job));
