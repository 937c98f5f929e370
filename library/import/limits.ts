import { count } from "../text/format.ts";

export const MAX_PHOTOS = 20_000;
export const MAX_CLASSES = 125;
export const MAX_NAME_LENGTH = 200;
export const MAX_COURSE_FILE_BYTES = 2 ** 30;
/** A Mac zips a hidden twin beside each photo. */
export const MAX_ARCHIVE_FILES = 50_000;
/** One file inside a zip, unpacked. */
export const MAX_ENTRY_BYTES = 256 * 2 ** 20;
/** An archive may unpack to this many times its own size, plus `FREE_EXPANSION_BYTES`. */
export const MAX_EXPANSION = 100;
export const FREE_EXPANSION_BYTES = 256 * 2 ** 20;

/** Throws if a project of this size would be past a limit. */
export function checkRoom(size: { photos?: number; classes?: number }): void {
  for (const [things, wanted = 0, limit] of [
    ["photos", size.photos, MAX_PHOTOS],
    ["classes", size.classes, MAX_CLASSES],
  ] as const) {
    if (wanted > limit) {
      throw new Error(
        `That would make ${count(wanted)} ${things}, and a project holds up to ${count(limit)}.`,
      );
    }
  }
}
