// From the paths on a command line to labelled photos, telling how they are read.
import { examine } from "../import/examine.ts";
import { newClassName } from "../import/names.ts";
import { type Plan, planOf, type Skipped, type Tally, tally } from "../import/plan.ts";
import { openProjectFile } from "../import/project-file.ts";
import type { FoundProject } from "../import/recognise.ts";
import type { Unread } from "../models/from-photos.ts";
import { count, counted } from "../text/format.ts";
import { UsageError } from "./arguments.ts";
import { showProgress, tell } from "./terminal.ts";
import { walk } from "./walk.ts";

/** The JSON report has them all. */
const FILES_NAMED = 10;

function tableOf({ classes, unlabelled }: Tally): string[] {
  const width = Math.max("Class".length, ...classes.map(({ name }) => name.length));
  const row = (name: string, training: string, heldOut: string) =>
    `  ${name.padEnd(width)}  ${training.padStart(8)}  ${heldOut.padStart(8)}`;
  return [
    ...(classes.length ? [row("Class", "To train", "Held out")] : []),
    ...classes.map(({ name, training, heldOut }) => row(name, count(training), count(heldOut))),
    ...(unlabelled ? [`  ${counted(unlabelled, "photo")} without a label, left out`] : []),
  ];
}

function listOf(title: string, files: Skipped[]): string[] {
  if (!files.length) return [];
  const more =
    files.length > FILES_NAMED ? [`  and ${count(files.length - FILES_NAMED)} more`] : [];
  const named = files.slice(0, FILES_NAMED).map(({ path, reason }) => `  ${path}: ${reason}`);
  return [title, ...named, ...more];
}

function choose(readings: Plan[], question: string | undefined, wanted: string | undefined): Plan {
  const plan =
    readings.find(({ id }) => id === wanted) ?? (wanted || question ? undefined : readings[0]);
  if (plan) return plan;
  const offers = readings.map((each) =>
    [`--reading ${each.id}: ${each.description}`, ...tableOf(tally(each))].join("\n"),
  );
  const doubt = wanted ? `These files have no reading called “${wanted}”.` : question;
  throw new UsageError(
    [`${doubt} Run this again with one of these:`, ...offers].join("\n\n").concat("\n"),
  );
}

function planOfProject({ manifest, files }: FoundProject) {
  const project = openProjectFile(manifest, files);
  const photos = project.photos.map((photo) => ({ ...photo, source: photo.readCopy }));
  const description = `The saved project “${project.name}”`;
  return { project, plan: { ...planOf(photos), id: "project", description } };
}

/** Names the class that its source gave no name, as the page does. */
function withClassNames(plan: Plan): Plan {
  const name = newClassName(tally(plan).classes.filter((each) => each.name));
  const photos = plan.photos.map((photo) =>
    photo.className === "" ? { ...photo, className: name } : photo,
  );
  return { ...plan, photos };
}

export async function readLayout(inputs: string[], reading: string | undefined) {
  const files = walk(inputs);
  showProgress("Looking through the files");
  const found = [...files];
  const unread = found.filter((each) => "reason" in each);
  for (const { path, reason } of unread) tell(`${path}: ${reason}`);
  const examined = await examine(found.filter((each) => "file" in each));
  // A model of only some of the inputs would pass for one of them all.
  if (examined.refused.length)
    throw new Error(examined.refused.map(({ path, reason }) => `${path}: ${reason}`).join("\n"));
  if (!examined.project && !examined.readings.length) throw new Error("There are no photos there.");

  const saved = examined.project && planOfProject(examined.project);
  const readings = saved ? [saved.plan] : examined.readings.map(withClassNames);
  const plan = choose(readings, examined.question, reading);
  const { id, description, notes, skipped, tableProblems } = plan;
  const counts = tally(plan);
  const others = readings.filter((each) => each !== plan).map((each) => each.id);
  const lines = [
    `${description}${others.length ? ` (--reading ${id}; there is also ${others.join(", ")})` : ""}:`,
    ...tableOf(counts),
    ...notes,
    ...listOf("In the table of labels:", tableProblems),
    ...listOf("Passed over:", skipped),
  ];
  tell(`${lines.join("\n")}\n`);
  const taught = counts.classes.filter(({ training }) => training > 0).length;
  if (taught < 2)
    throw new Error(`Training needs photos of two classes, and these have ${taught}.`);

  const photos = plan.photos.flatMap(({ className, ...photo }): Unread[] =>
    className === undefined ? [] : [{ ...photo, label: className }],
  );
  const summary = { reading: id, description, ...counts, notes, tableProblems, skipped };
  return {
    photos,
    unread,
    summary,
    choice: saved?.project.kind,
    accuracy: saved?.project.accuracy,
  };
}
