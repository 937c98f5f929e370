// Sorts a drop into zips, data sets and plain files, by their first bytes.
import { isHdf5 } from "../../www/learn/course-files.ts";
import type { Incoming } from "../../www/photos/incoming.ts";
import type { Target } from "../../www/project/import/intake.ts";
import type { Report } from "../../www/project/import/state.ts";
import { splitExtension } from "../text/file-names.ts";
import { messageOf } from "../text/format.ts";
import { examineFolders, examineZip, type Found } from "./archive.ts";
import { planCourseFile } from "./course-file.ts";
import type { Entry } from "./entry.ts";
import { planFiles } from "./folders.ts";
import { cleanName } from "./names.ts";
import { hasSeveralClasses, joinPlans, type Plan } from "./plan.ts";
import { isSystemFile } from "./system-files.ts";
import { openZip } from "./zip/read.ts";

/** Reading the start of each of thousands of photos would only delay them. */
const NAMED_AS_PHOTO = /\.(jpe?g|png|webp|gif|bmp|avif|tiff?|hei[cf])$/i;

export const COLLECTION_TYPES = [".zip", ".tm", ".h5", ".hdf5"];

/** The extension of a file whose name says that it holds many photos. */
export const collectionType = ({ name }: File): string | undefined =>
  COLLECTION_TYPES.find((type) => name.toLowerCase().endsWith(type));

const stemOf = (name: string) => cleanName(splitExtension(name)[0]);

const entryOf = ({ file, path }: Incoming): Entry => ({
  path,
  size: file.size,
  read: async () => file,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
});

async function examineFile(file: File, signal: AbortSignal): Promise<Found | undefined> {
  if (NAMED_AS_PHOTO.test(file.name) || isSystemFile(file.name)) return undefined;
  if (await isHdf5(file)) return { plan: await planCourseFile(file, signal) };
  if ((await file.slice(0, 2).text()) === "PK") {
    return examineZip(await openZip(file), stemOf(file.name));
  }
  const claimed = collectionType(file);
  if (claimed && file.size === 0) throw new Error("This file is empty.");
  if (claimed) throw new Error(`This is not really a ${claimed} file, or its start is damaged.`);
  if (/\.(7z|rar|tar|tgz|gz)$/i.test(file.name)) {
    throw new Error("Whisker reads only zip archives. Unpack this one, then add the folder.");
  }
  return undefined;
}

async function examinePlain(entries: Entry[], { classId, pile, relabel }: Target): Promise<Found> {
  if (pile || relabel) return { plan: planFiles(entries) };
  const found = await examineFolders(entries);
  const isForTarget = classId && "plan" in found && !hasSeveralClasses(found.plan);
  return isForTarget ? { plan: planFiles(entries) } : found;
}

/** One plan for the whole drop, or the project file in it. What is refused goes in the report. */
export async function examine(
  files: Incoming[],
  target: Target,
  report: Report,
  signal: AbortSignal,
): Promise<Exclude<Found, { plan: Plan }> | { plan: Plan; title: string }> {
  const plain: Entry[] = [];
  const parts: { path: string; found: Found }[] = [];
  for (const { file, path } of files) {
    signal.throwIfAborted();
    try {
      const found = path.includes("/") ? undefined : await examineFile(file, signal);
      if (found) parts.push({ path, found });
      else plain.push(entryOf({ file, path }));
    } catch (error) {
      signal.throwIfAborted();
      report.refused.push({ path, reason: messageOf(error) });
    }
  }
  const titles = new Set(parts.map(({ path }) => stemOf(path)));
  if (plain[0]) {
    const found = await examinePlain(plain, target);
    parts.push({ path: plain[0].path, found });
    for (const { path } of plain) titles.add(cleanName(/^[^/]*(?=\/)/.exec(path)?.[0] ?? ""));
  }
  const plans: Plan[] = [];
  for (const { path, found } of parts) {
    if ("plan" in found) plans.push(found.plan);
    else if (parts.length === 1) return found;
    else report.refused.push({ path, reason: "This is a whole project. Open it by itself." });
  }
  const [title = ""] = titles.size === 1 ? titles : [];
  return { plan: joinPlans(plans), title };
}
