// From dropped or named files to the ways of reading them. Nothing is added, and no photo is read.
import { splitExtension } from "../text/file-names.ts";
import { messageOf } from "../text/format.ts";
import { timeSlicer } from "../workers/pace.ts";
import { readCourseFile } from "./course-file.ts";
import { isPhotoName, isSystemFile, kindOf, mayBePhoto, nameOf } from "./file-kinds.ts";
import { cleanName } from "./names.ts";
import type { Planned, Skipped } from "./plan.ts";
import { type Destination, type Item, type Proposal, propose } from "./readings.ts";
import { type Found, type FoundProject, recognise, recogniseArchive } from "./recognise.ts";
import { type GivenFile, type SourceFile, sourceFileOf } from "./source-file.ts";
import { openTar } from "./tar.ts";
import { openZip } from "./zip/read.ts";

export interface Examined extends Proposal {
  /** A name for a project of these files, or "". */
  title: string;
  /** Whole files that were turned down. */
  refused: Skipped[];
  /** Set, in place of any readings, when the files are one saved project. */
  project?: FoundProject;
  /** The files are tables alone, so the readings are of the photos in the options. */
  labelsKnownPhotos?: boolean;
}

export interface Options {
  signal?: AbortSignal;
  /** The classes of the project that the files are for. */
  classes?: Destination["classes"];
  /** Its photos, for tables that come without any. */
  photos?: Planned[];
}

/** Each format's mark, as its offset and its bytes. */
const MARKS = {
  zip: [0, "PK"],
  gzip: [0, "\x1f\x8b"],
  hdf5: [0, "\x89HDF\r\n\x1a\n"],
  tar: [257, "ustar"],
} as const;

/** Goes by the first bytes. A file that cannot be read has no format. */
export async function formatOf(file: Blob): Promise<keyof typeof MARKS | undefined> {
  const start = await file
    .slice(0, 262)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const text = String.fromCharCode(...new Uint8Array(start));
  // A tar starts with the name of its first file, which may be "PK…".
  const formats = ["tar", "zip", "gzip", "hdf5"] as const;
  return formats.find((format) => text.startsWith(MARKS[format][1], MARKS[format][0]));
}

const stemOf = (path: string) => cleanName(splitExtension(nameOf(path))[0].replace(/\.tar$/i, ""));

/** Gives nothing for a plain file. */
async function open(given: GivenFile, signal?: AbortSignal): Promise<Found | undefined> {
  const { path, file } = given;
  // Reading the start of each of thousands of photos would only delay them.
  if (isPhotoName(path) || isSystemFile(path) || kindOf(path) === "workbook") return undefined;
  const format = await formatOf(file);
  if (format === "hdf5") return { labelled: await readCourseFile(given, signal), skipped: [] };
  if (format === "zip" && kindOf(path) !== "table") {
    return recogniseArchive(await openZip(given), "zip");
  }
  if (format === "tar" || format === "gzip") {
    return recogniseArchive(await openTar(given, format === "gzip", signal), "archive");
  }
  if (kindOf(path) !== "archive") return undefined;
  if (file.size === 0) throw new Error("This file is empty.");
  const extension = splitExtension(path)[1].toLowerCase();
  throw new Error(
    /7z|rar|bz2|xz/.test(extension)
      ? "Whisker reads only zip, tar and tar.gz archives. Unpack this one, then add the folder."
      : `This is not really a ${extension} file, or its start is damaged.`,
  );
}

/** Takes folders' files, archives, data sets, project files and tables, in any mixture. */
export async function examine(given: GivenFile[], options: Options = {}): Promise<Examined> {
  const { signal, classes = [], photos = [] } = options;
  const refused: Skipped[] = [];
  const parts: { path: string; found: Found; archive?: string }[] = [];
  const plain: SourceFile[] = [];
  const titles = new Set<string>();
  // A folder that holds only train.zip and test.zip stands for those.
  const hasPhotos = given.some(({ path }) => isPhotoName(path));
  // A browser asks the disk for each file's size, and waits for the answer.
  const yieldIfDue = timeSlicer();
  for (const each of given) {
    await yieldIfDue();
    signal?.throwIfAborted();
    const { path } = each;
    const folder = /^[^/]*(?=\/)/.exec(path)?.[0];
    try {
      const mayOpen = folder === undefined || (!hasPhotos && kindOf(path) === "archive");
      const found = mayOpen ? await open(each, signal) : undefined;
      if (found) parts.push({ path, found, archive: stemOf(path) });
      else plain.push(sourceFileOf(each));
      if (found || mayBePhoto(path)) titles.add(cleanName(folder ?? (found ? stemOf(path) : "")));
    } catch (error) {
      signal?.throwIfAborted();
      refused.push({ path, reason: messageOf(error) });
    }
  }
  if (plain[0]) parts.push({ path: plain[0].path, found: await recognise(plain) });

  const [title = ""] = titles.size === 1 ? titles : [];
  let items: Item[] = [];
  let skipped: Skipped[] = [];
  for (const { path, found, archive } of parts) {
    if ("labelled" in found) {
      items = items.concat(found.labelled);
      skipped = skipped.concat(found.skipped);
    } else if ("files" in found) {
      items = items.concat(found.files.map((file) => ({ ...file, archive })));
    } else if (parts.length === 1) return { title, refused, project: found.project, readings: [] };
    else refused.push({ path, reason: "This is a whole project. Open it by itself." });
  }
  if (items.length === 0) return { title, refused: refused.concat(skipped), readings: [] };
  const hasThePhotos =
    photos.length > 0 &&
    items.some(({ path }) => kindOf(path) === "table") &&
    !items.some(({ path }) => mayBePhoto(path) && !isSystemFile(path));
  if (hasThePhotos) items = items.concat(photos);
  const proposal = await propose(items, { classes, hasThePhotos }, signal);
  for (const plan of proposal.readings) plan.skipped = plan.skipped.concat(skipped);
  return { title, refused, ...proposal, labelsKnownPhotos: hasThePhotos };
}
