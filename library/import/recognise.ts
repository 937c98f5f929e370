// Works out what an archive or a folder is: a project, a Teachable Machine file, or files to lay out.

import { isSystemFile, kindOf, mayBePhoto } from "./file-kinds.ts";
import { type Fields, FORMAT, MANIFEST } from "./manifest.ts";
import { cleanName } from "./names.ts";
import type { Planned, Skipped } from "./plan.ts";
import type { SourceFile } from "./source-file.ts";

const MAX_MANIFEST_BYTES = 64 * 2 ** 20;
const TM_SAMPLE = /^(.*)-!-(\d+\.\w+)$/s;

const EXPORTED_MODEL = /(^|\/)(weights\.bin|keras_model\.h5|[^/]*\.tflite)$/;
const DOCUMENT = /^(\[Content_Types\]\.xml|mimetype)$/;
const ADVICE = "Whisker needs one folder of photos for each class.";

/** A project file's manifest, and its other files with paths relative to that. */
export interface FoundProject {
  manifest: Fields;
  files: SourceFile[];
}

export type Found =
  { project: FoundProject } | { labelled: Planned[]; skipped: Skipped[] } | { files: SourceFile[] };

/** The manifest in the one folder that holds everything else. Other programs' are passed over. */
async function findManifest(all: SourceFile[]): Promise<FoundProject | undefined> {
  const visible = all.filter(({ path }) => !isSystemFile(path));
  const [outermost] = visible
    .filter(({ path }) => path === MANIFEST || path.endsWith(`/${MANIFEST}`))
    .sort((a, b) => a.path.length - b.path.length);
  const root = outermost?.path.slice(0, -MANIFEST.length) ?? "";
  if (!outermost || outermost.size > MAX_MANIFEST_BYTES) return undefined;
  if (!visible.every(({ path }) => path.startsWith(root))) return undefined;
  const text = new TextDecoder().decode(await outermost.bytes());
  // Not only the visible ones: a project may have a class that is named like a system folder.
  const files = all
    .filter((file) => file !== outermost && file.path.startsWith(root))
    .map((file) => ({ ...file, path: file.path.slice(root.length) }));
  try {
    return { manifest: Object(JSON.parse(text)), files };
  } catch {
    const isOurs =
      text.includes(FORMAT) ||
      files.some(({ path }) => path === "features.f32" || TM_SAMPLE.test(path));
    if (isOurs) throw new Error(`This file is damaged: its ${MANIFEST} cannot be read.`);
    return undefined;
  }
}

/** Of the manifest only the type is looked at: the rest can hold an access token. */
function teachableMachine(type: unknown, samples: SourceFile[]): Found {
  if (type !== "image") {
    throw new Error("This Teachable Machine project is for sounds or poses, not for images.");
  }
  const labelled: Planned[] = [];
  const skipped: Skipped[] = [];
  for (const { path, read } of samples) {
    const [, className, name] = TM_SAMPLE.exec(path) ?? [];
    if (className === undefined) skipped.push({ path, reason: "Its name gives no class." });
    else {
      const names = { className: cleanName(className), name: cleanName(`${className}-${name}`) };
      labelled.push({ path, ...names, heldOut: false, source: read });
    }
  }
  return { labelled, skipped };
}

export async function recognise(files: SourceFile[]): Promise<Found> {
  const project = await findManifest(files);
  if (project?.manifest.format === FORMAT) return { project };
  const type = project?.manifest.type;
  const samples = project?.files.filter(({ path }) => !isSystemFile(path)) ?? [];
  const isTeachable = samples.some(({ path }) => TM_SAMPLE.test(path)) || type === "audio";
  return isTeachable ? teachableMachine(type, samples) : { files };
}

/** Throws, with the reason, for an archive that is not what Whisker takes. */
export async function recogniseArchive(files: SourceFile[], kind: string): Promise<Found> {
  const found = await recognise(files);
  if ("project" in found) return found;
  const holds = (test: (path: string) => boolean) =>
    files.some(({ path }) => !isSystemFile(path) && test(path));
  if (holds((path) => DOCUMENT.test(path))) {
    throw new Error(`This is a document, not a zip of photos. ${ADVICE}`);
  }
  // A damaged name can make a photo, or the manifest, look like a file to skip.
  const isRead = "labelled" in found ? (path: string) => TM_SAMPLE.test(path) : mayBePhoto;
  for (const { path, check } of files) if (!isRead(path) || path.startsWith(".")) await check?.();
  // Kaggle packs a table of labels into a zip of its own.
  if (holds((path) => mayBePhoto(path) || /\.[ct]sv$/i.test(path))) {
    if (holds(mayBePhoto) || !holds((path) => kindOf(path) === "archive")) return found;
  }
  if (holds((path) => EXPORTED_MODEL.test(path))) {
    throw new Error(
      "This is an exported model, which holds no photos. In Teachable Machine, choose “Download project as file” and add that .tm file.",
    );
  }
  throw new Error(
    holds((path) => kindOf(path) === "archive")
      ? `This ${kind} holds other archives, and no photos. Unpack it, then add those.`
      : `This ${kind} holds no photos. ${ADVICE}`,
  );
}
