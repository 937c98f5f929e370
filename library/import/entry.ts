import type { Bytes } from "../photos/types.ts";

/** A file in a dropped folder or in a zip, not read yet. */
export interface Entry {
  /** With "/" between folders. */
  path: string;
  size: number;
  /** In whichever form is cheaper. */
  read(): Promise<Blob | Bytes>;
  bytes(): Promise<Bytes>;
  /** Rejects if a zip's two records of this file disagree. Cheaper than reading it. */
  check?(): Promise<void>;
  /** Present when the path is not UTF-8: what it might say. */
  spellings?(): string[];
}

/** A zip, project file or data set is unusable as a whole, so nothing of it may be kept. */
export class ArchiveError extends Error {
  readonly file: string;

  constructor(file: string, reason: string) {
    super(reason);
    this.file = file;
  }
}
