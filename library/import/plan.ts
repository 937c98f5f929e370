import type { SentPhoto } from "../photos/types.ts";
import { mayBePhoto } from "./file-kinds.ts";

/** A photo to be added, not read yet. */
export interface Planned {
  /** Where it came from, within the folder or archive that was added. */
  path: string;
  name: string;
  /** Undefined for the unlabelled pile. Empty for a class that the source gives no name. */
  className: string | undefined;
  heldOut: boolean;
  /** A test photo that is not held out yet: it has no class, or there are no training photos. */
  fromTestSet?: boolean;
  /** The same for all frames of one camera recording or one video. */
  recording?: string;
  source(): SentPhoto | Promise<SentPhoto>;
}

export interface Skipped {
  path: string;
  reason: string;
}

/** What an import will do, under one reading of its files. Making one changes nothing. */
export interface Plan {
  /** Names the reading, for the command's `--reading`. */
  id: string;
  description: string;
  /** New classes are made in this order. */
  photos: Planned[];
  skipped: Skipped[];
  /** Files such as .DS_Store, which nobody means to import. */
  systemFiles: number;
  /** Rows without a photo, photos without a row, and photos with two labels. */
  tableProblems: Skipped[];
  /** Sentences that the user should read. */
  notes: string[];
}

export const planOf = (photos: Planned[] = []): Plan => ({
  id: "given",
  description: "The photos come with their labels",
  photos,
  skipped: [],
  systemFiles: 0,
  tableProblems: [],
  notes: [],
});

export interface Tally {
  classes: { name: string; training: number; heldOut: number }[];
  unlabelled: number;
}

/** Counts by the files' names, before any is read. */
export function tally({ photos }: Plan): Tally {
  const classes = new Map<string, Tally["classes"][number]>();
  let unlabelled = 0;
  for (const { className: name, heldOut } of photos.filter(({ path }) => mayBePhoto(path))) {
    if (name === undefined) unlabelled++;
    else {
      const counts = classes.get(name) ?? { name, training: 0, heldOut: 0 };
      counts[heldOut ? "heldOut" : "training"]++;
      classes.set(name, counts);
    }
  }
  return { classes: [...classes.values()], unlabelled };
}
