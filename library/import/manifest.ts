// The project file's manifest, described in docs/formats.md. Every later release must read version 1.

import { KINDS } from "../../www/project/feature-cache.ts";
import type { FeatureKind } from "../photos/types.ts";
import { checkRoom } from "./limits.ts";
import { cleanName, freeName } from "./names.ts";

export const MANIFEST = "manifest.json";
export const FORMAT = "whisker-project";
export const VERSION = 1;

export interface FiledPhoto {
  id: string;
  /** Its path in the zip. */
  file: string;
  name: string;
  heldOut: boolean;
}

/** A table of little-endian float32, one row a photo in the manifest's order. */
export interface FiledFeatures {
  file: string;
  recipe: string;
  length: number;
}

export interface Manifest {
  format: typeof FORMAT;
  version: number;
  name: string;
  kind: FeatureKind;
  classes: { name: string; photos: FiledPhoto[] }[];
  features?: FiledFeatures;
}

export type Fields = Record<string, unknown>;

export const damaged = (how: string) => new Error(`This project file is damaged: ${how}.`);

const isText = (value: unknown): value is string => typeof value === "string";
const isName = (value: unknown): value is string => isText(value) && cleanName(value) !== "";
const isFlag = (value: unknown): value is boolean => typeof value === "boolean";
const isKind = (value: unknown): value is FeatureKind => KINDS.some((kind) => kind === value);
const isCount = (value: unknown): value is number => Number.isInteger(value) && Number(value) > 0;
const isList = (value: unknown): value is unknown[] => Array.isArray(value);

function field<T>(parent: unknown, key: string, isValid: (value: unknown) => value is T): T {
  const value = (parent as Fields | null)?.[key];
  if (!isValid(value)) throw damaged(`“${key}” is missing or wrong in its manifest`);
  return value;
}

const photoOf = (photo: unknown): FiledPhoto => ({
  id: field(photo, "id", isText),
  file: field(photo, "file", isText),
  name: cleanName(field(photo, "name", isText)),
  heldOut: field(photo, "heldOut", isFlag),
});

const featuresOf = (features: unknown): FiledFeatures => ({
  file: field(features, "file", isText),
  recipe: field(features, "recipe", isText),
  length: field(features, "length", isCount),
});

/** Checks a parsed manifest. Keys that it does not know are ignored. */
export function checkManifest(json: Fields): Manifest {
  const version = field(json, "version", isCount);
  if (version > VERSION) {
    throw new Error(
      `This project was saved by a newer Whisker (format ${version}; this one reads up to ${VERSION}). Update Whisker to open it.`,
    );
  }
  const classes = field(json, "classes", isList).map((each) => ({
    name: cleanName(field(each, "name", isName)),
    photos: field(each, "photos", isList).map(photoOf),
  }));
  const ids = classes.flatMap(({ photos }) => photos.map(({ id }) => id));
  checkRoom({ classes: classes.length, photos: ids.length });
  const names: string[] = [];
  for (const each of classes) {
    each.name = freeName(each.name, names);
    names.push(each.name);
  }
  if (new Set(ids).size < ids.length) throw damaged("it lists a photo twice");
  return {
    format: FORMAT,
    version,
    name: cleanName(field(json, "name", isName)),
    kind: field(json, "kind", isKind),
    classes,
    features: json.features === undefined ? undefined : featuresOf(json.features),
  };
}
