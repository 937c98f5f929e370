// Reads a project file, for the page and for the command.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Bytes } from "../photos/types.ts";
import type { FeatureChoice } from "../training/choice.ts";
import { checkManifest, damaged, type Fields, type FiledPhoto } from "./manifest.ts";

/** Far above any stored copy. A larger file fails its hash without being read. */
const MAX_COPY_BYTES = 2 ** 22;
const HASH_BYTES = 16;

/** The first 128 bits of SHA-256. That of a photo's stored copy is the photo's id. */
export const hashOf = (bytes: Uint8Array): string =>
  bytesToHex(sha256(bytes).subarray(0, HASH_BYTES));

/** A file of the project, with its path relative to the manifest. */
interface Member {
  path: string;
  size: number;
  bytes(): Promise<Bytes>;
}

export interface ProjectPhoto extends Omit<FiledPhoto, "file"> {
  /** Undefined for a photo in the unlabelled pile. */
  className: string | undefined;
  /** The stored copy, a JPEG. Rejects unless it is the one that was saved. */
  readCopy(): Promise<Bytes>;
}

export interface ProjectFile {
  name: string;
  kind: FeatureChoice;
  accuracy?: number | undefined;
  /** In display order, all different. */
  classes: { name: string; needsSpotChecks?: boolean }[];
  photos: ProjectPhoto[];
  /** `rows` gives the features of each of `photos`, in order. */
  features?: { recipe: string; rows(): AsyncGenerator<Float32Array> };
}

async function* rowsOf(table: Member, rows: number, length: number) {
  const rowBytes = length * Float32Array.BYTES_PER_ELEMENT;
  if (table.size !== rows * rowBytes) throw damaged("its features do not fit its photos");
  const bytes = await table.bytes();
  for (let start = 0; start < bytes.length; start += rowBytes) {
    // A buffer of its own: storing a view would store the whole table with it.
    const values = new Float32Array(new Uint8Array(bytes.subarray(start, start + rowBytes)).buffer);
    if (!values.every(Number.isFinite)) throw damaged("its features are not all numbers");
    yield values;
  }
}

/** Checks the manifest, and that its photos are there. They are read only when asked for. */
export function openProjectFile(json: Fields, members: Member[]): ProjectFile {
  const { name, kind, accuracy, classes, unlabelled, features } = checkManifest(json);
  // Unpacking and packing again on a Mac turns names into NFD.
  const byPath = new Map(members.map((member) => [member.path.normalize(), member]));
  function find(file: string): Member {
    const member = byPath.get(file.normalize());
    if (!member) throw damaged(`“${file}” is missing`);
    return member;
  }
  function photoOf({ file, ...fields }: FiledPhoto, className?: string): ProjectPhoto {
    const member = find(file);
    async function readCopy() {
      const bytes = member.size <= MAX_COPY_BYTES ? await member.bytes() : new Uint8Array();
      if (hashOf(bytes) !== fields.id) throw damaged(`“${file}” is not the photo that was saved`);
      return bytes;
    }
    return { ...fields, className, readCopy };
  }
  const photos = [
    ...classes.flatMap((each) => each.photos.map((photo) => photoOf(photo, each.name))),
    ...unlabelled.map((photo) => photoOf(photo)),
  ];
  return {
    name,
    kind,
    accuracy,
    classes: classes.map(({ photos: _photos, ...each }) => each),
    photos,
    features: features && {
      recipe: features.recipe,
      rows: () => rowsOf(find(features.file), photos.length, features.length),
    },
  };
}
