// The project file's manifest, described in docs/formats.md. Every release reads all earlier versions.

import * as v from "valibot";
import { FEATURE_CHOICES } from "../training/choice.ts";
import { checkRoom } from "./limits.ts";
import { cleanName, freeName } from "./names.ts";

export const MANIFEST = "manifest.json";
export const FORMAT = "whisker-project";
export const VERSION = 2;

export type Fields = Record<string, unknown>;

export const damaged = (how: string) => new Error(`This project file is damaged: ${how}.`);

const Count = v.pipe(v.number(), v.integer(), v.minValue(1));
const Line = v.pipe(v.string(), v.transform(cleanName));
const Name = v.pipe(Line, v.nonEmpty());

/**
 * Where a label came from: `given` with an import or by hand, `asked` about as a typical or hard
 * photo, asked about at `random`, or `accepted` from the model's guess.
 */
const LabelSource = v.picklist(["given", "asked", "random", "accepted"]);
export type LabelSource = v.InferOutput<typeof LabelSource>;

const SpotCheck = v.object({
  lead: v.pipe(v.number(), v.minValue(0)),
  wasRight: v.boolean(),
  /** It was picked from among the files with earlier turns. */
  turn: v.number(),
  kind: v.picklist(FEATURE_CHOICES),
});
export type SpotCheck = v.InferOutput<typeof SpotCheck>;

const FiledPhoto = v.pipe(
  v.object({
    id: v.string(),
    /** Its path in the zip. */
    file: v.string(),
    name: Line,
    heldOut: v.boolean(),
    path: v.optional(v.string()),
    recording: v.optional(v.string()),
    labelSource: v.optional(LabelSource),
    confirmed: v.optional(v.boolean()),
    keptInTest: v.optional(v.boolean()),
    spotCheck: v.optional(SpotCheck),
    pileFiles: v.optional(
      v.pipe(
        v.array(
          v.object({ path: v.string(), turn: v.number(), hadClass: v.optional(v.boolean()) }),
        ),
        v.readonly(),
      ),
    ),
    fromTestSet: v.optional(v.boolean()),
  }),
  // Version 1 kept only the name.
  v.transform((photo) => ({ ...photo, path: photo.path ?? photo.name })),
);
export type FiledPhoto = v.InferOutput<typeof FiledPhoto>;

const Versioned = v.object({ version: Count });

const Manifest = v.object({
  format: v.literal(FORMAT),
  version: Count,
  name: Name,
  kind: v.picklist(FEATURE_CHOICES),
  /** The share of its sure answers that the model is asked to get right. */
  accuracy: v.optional(v.pipe(v.number(), v.gtValue(0), v.ltValue(1))),
  classes: v.array(
    v.object({ name: Name, needsSpotChecks: v.optional(v.boolean()), photos: v.array(FiledPhoto) }),
  ),
  unlabelled: v.optional(v.array(FiledPhoto), []),
  /** A table of little-endian float32, with one row for each photo in the manifest's order. */
  features: v.optional(v.object({ file: v.string(), recipe: v.string(), length: Count })),
});
export type Manifest = v.InferOutput<typeof Manifest>;

function parse<Schema extends v.GenericSchema>(schema: Schema, json: Fields) {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  throw damaged(`“${v.getDotPath(result.issues[0])}” is missing or wrong in its manifest`);
}

/** Checks a parsed manifest. Keys that it does not know are ignored. */
export function checkManifest(json: Fields): Manifest {
  const { version } = parse(Versioned, json);
  if (version > VERSION) {
    throw new Error(
      `This project was saved by a newer Whisker (format ${version}; this one reads up to ${VERSION}). Update Whisker to open it.`,
    );
  }
  const manifest = parse(Manifest, json);
  const { classes, unlabelled } = manifest;
  const ids = [...classes.flatMap(({ photos }) => photos), ...unlabelled].map(({ id }) => id);
  checkRoom({ classes: classes.length, photos: ids.length });
  if (new Set(ids).size < ids.length) throw damaged("it lists a photo twice");
  const names: string[] = [];
  for (const each of classes) {
    each.name = freeName(each.name, names);
    names.push(each.name);
  }
  return manifest;
}
