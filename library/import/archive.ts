// Works out what a zip or a dropped folder is: a project, a Teachable Machine file or class folders.

import type { Entry } from "./entry.ts";
import { mayBePhoto, planFolders } from "./folders.ts";
import { type Fields, FORMAT, MANIFEST } from "./manifest.ts";
import { cleanName } from "./names.ts";
import { type Plan, planOf } from "./plan.ts";
import { isSystemFile } from "./system-files.ts";

const MAX_MANIFEST_BYTES = 64 * 2 ** 20;
const TM_SAMPLE = /^(.*)-!-(\d+\.\w+)$/s;

const EXPORTED_MODEL = /(^|\/)(weights\.bin|keras_model\.h5|[^/]*\.tflite)$/;
const DOCUMENT = /^(\[Content_Types\]\.xml|mimetype)$/;
const ADVICE = "Whisker needs one folder of photos for each class.";

export type Found = { plan: Plan } | { manifest: Fields; entries: Entry[] };

/** The manifest in the one folder that holds everything else, with paths made relative to it. */
async function findManifest(all: Entry[]) {
  const entries = all.filter(({ path }) => !isSystemFile(path));
  const [outermost] = entries
    .filter(({ path }) => path === MANIFEST || path.endsWith(`/${MANIFEST}`))
    .sort((a, b) => a.path.length - b.path.length);
  const root = outermost?.path.slice(0, -MANIFEST.length) ?? "";
  if (!outermost || !entries.every(({ path }) => path.startsWith(root))) return undefined;
  if (outermost.size > MAX_MANIFEST_BYTES)
    throw new Error(`This file is damaged: its ${MANIFEST} is too large to be one.`);
  const text = new TextDecoder().decode(await outermost.bytes());
  try {
    const manifest: Fields = Object(JSON.parse(text));
    // Not only `entries`: a project may have a class that is named like a system folder.
    const others = all.filter((entry) => entry !== outermost && entry.path.startsWith(root));
    return { manifest, entries: others.map((e) => ({ ...e, path: e.path.slice(root.length) })) };
  } catch {
    throw new Error(`This file is damaged: its ${MANIFEST} cannot be read.`);
  }
}

/** Of the manifest only the type is looked at: the rest can hold an access token. */
function planTeachableMachine(type: unknown, entries: Entry[]): Plan {
  if (type !== "image") {
    throw new Error("This Teachable Machine project is for sounds or poses, not for images.");
  }
  const plan = planOf();
  for (const { path, read } of entries) {
    const [, className, name] = TM_SAMPLE.exec(path) ?? [];
    if (className === undefined) plan.skipped.push({ path, reason: "Its name gives no class." });
    else {
      const names = { className: cleanName(className), name: cleanName(`${className}-${name}`) };
      plan.photos.push({ path, ...names, heldOut: false, source: read });
    }
  }
  return plan;
}

async function recognise(entries: Entry[], looseName: string): Promise<Found> {
  const found = await findManifest(entries);
  if (found?.manifest.format === FORMAT) return found;
  const type = found?.manifest.type;
  const samples = found?.entries.filter(({ path }) => !isSystemFile(path)) ?? [];
  if (samples.some(({ path }) => TM_SAMPLE.test(path)) || type === "audio") {
    return { plan: planTeachableMachine(type, samples) };
  }
  return { plan: planFolders(entries, looseName) };
}

export const examineFolders = (entries: Entry[]): Promise<Found> => recognise(entries, "");

/** Throws, with the reason, for a zip that is damaged or is not what Whisker takes. */
export async function examineZip(entries: Entry[], looseName: string): Promise<Found> {
  const found = await recognise(entries, looseName);
  if (!("plan" in found)) return found;
  const holds = (telltale: RegExp) => entries.some(({ path }) => telltale.test(path));
  if (holds(DOCUMENT)) throw new Error(`This is a document, not a zip of photos. ${ADVICE}`);
  // A damaged name can make a photo, or the manifest, look like a file to skip.
  const skipped = new Set(found.plan.skipped.map(({ path }) => path));
  for (const entry of entries) if (skipped.has(entry.path)) await entry.check?.();
  if (found.plan.photos.some(({ path }) => mayBePhoto(path))) return found;
  throw new Error(
    holds(EXPORTED_MODEL)
      ? "This is an exported model, which holds no photos. In Teachable Machine, choose “Download project as file” and add that .tm file."
      : `This zip holds no photos. ${ADVICE}`,
  );
}
