import { type Bytes, bytesOf } from "../bytes.ts";
import { count } from "../text/format.ts";
import { FREE_EXPANSION_BYTES, MAX_ARCHIVE_FILES, MAX_EXPANSION } from "./limits.ts";

/** A file that was dropped, picked or named. */
export interface GivenFile {
  /** From the folder that was given, such as `pets/cats/1.jpg`. Otherwise the file's name. */
  path: string;
  file: Blob;
}

/** A file in a folder or in an archive, not read yet. */
export interface SourceFile {
  /** With "/" between folders. */
  path: string;
  size: number;
  /** In whichever form is cheaper. */
  read(): Promise<Blob | Bytes>;
  bytes(): Promise<Bytes>;
  /** Rejects if a zip's two records of this file disagree. Cheaper than reading it. */
  check?(): Promise<void>;
  /** The path's bytes, where they are in an older encoding and `path` is only a guess. */
  legacyPath?: Uint8Array;
}

export const sourceFileOf = ({ path, file }: GivenFile): SourceFile => ({
  path,
  size: file.size,
  read: async () => file,
  bytes: () => bytesOf(file),
});

/** An archive, project file or data set is unusable as a whole, so nothing of it may be kept. */
export class ArchiveError extends Error {
  readonly file: string;

  constructor(file: string, reason: string) {
    super(reason);
    this.file = file;
  }
}

/** Throws if an archive has turned out to hold too much. */
export function checkArchive(
  { path, file }: GivenFile,
  kind: string,
  { files = 0, bytes = 0 }: { files?: number; bytes?: number },
): void {
  const refuse = (how: string) => new ArchiveError(path, `This ${kind} ${how}, the limit.`);
  if (files > MAX_ARCHIVE_FILES) throw refuse(`holds more than ${count(MAX_ARCHIVE_FILES)} files`);
  if (bytes > file.size * MAX_EXPANSION + FREE_EXPANSION_BYTES) {
    throw refuse(`unpacks to over ${MAX_EXPANSION} times its size`);
  }
}
