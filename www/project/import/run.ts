// Takes whatever was dropped or picked, one import at a time.

import { anySignal } from "../../../library/compat.ts";
import { ArchiveError } from "../../../library/import/entry.ts";
import { hasSeveralClasses, type Plan } from "../../../library/import/plan.ts";
import { examine } from "../../../library/import/sources.ts";
import type { Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import { newQueue } from "../../../library/workers/queue.ts";
import type { Incoming } from "../../photos/incoming.ts";
import { readProjectFile } from "../file/read.ts";
import { addProject, nameAfterImport } from "../projects.ts";
import { isEmpty, projectName, whileOpen } from "../store.ts";
import { carryOut } from "./carry-out.ts";
import { planExample } from "./example.ts";
import type { Target } from "./intake.ts";
import { importProgress, importReport, newReport, type Report, whileImporting } from "./state.ts";

let cancellation = new AbortController();
const queue = newQueue();

/** Stops the running import and those waiting behind it. What has arrived stays. */
export function cancelImports(): void {
  cancellation.abort();
  cancellation = new AbortController();
}

type Job = (report: Report, signal: AbortSignal) => Promise<unknown>;

function enqueue(title: string, job: Job): Promise<Report> {
  const open = whileOpen();
  const signal = anySignal(open, cancellation.signal);
  // Imports that were waiting in line share a report, so that none hides another's problems.
  const waited = importProgress.peek() !== undefined;
  async function run(): Promise<Report> {
    const report = (waited && importReport.peek()) || newReport();
    importReport.value = undefined;
    importProgress.value = { label: "Looking through the files" };
    try {
      if (open.aborted) throw new Error("Another project was opened first. Add this again.");
      signal.throwIfAborted();
      await job(report, signal);
    } catch (error) {
      const path = error instanceof ArchiveError ? error.file : title;
      if (error instanceof DOMException && error.name === "AbortError") report.stopped = true;
      else report.refused.push({ path, reason: messageOf(error) });
    }
    importProgress.value = undefined;
    if (!open.aborted || !report.stopped) importReport.value = report;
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

/** Photos, folders, zips, .tm and .h5 files add to the open project. A project file opens anew. */
export function importFiles(files: Incoming[], target: Target = {}): Promise<Report> {
  const tops = [...new Set(files.map(({ path }) => path.replace(/\/.*/s, "")))];
  return enqueue(tops.slice(0, 3).join(", "), async (report, signal) => {
    const found = await examine(files, target, report, signal);
    if ("plan" in found) {
      // Class folders that land on one class are still classes: merging is easier than unmixing.
      const aimed = target.classId && hasSeveralClasses(found.plan) ? {} : target;
      return addPlan(found.plan, found.title, aimed, report, signal);
    }
    const onProgress = (progress: Progress) => {
      importProgress.value = { label: "Opening the project", progress };
    };
    const opened = await readProjectFile(found.manifest, found.entries, { signal, onProgress });
    signal.throwIfAborted();
    addProject(opened);
    report.opened = projectName.peek();
  });
}

/** Teaches these photos as one class, also those that the project has elsewhere or holds out. */
export const addPhotos = (files: Incoming[], classId: string): Promise<Report> =>
  importFiles(files, { classId, relabel: true });

export const importExample = (): Promise<Report> =>
  enqueue("The example", async (...job) => addPlan(await planExample(), "Drawings", {}, ...job));
