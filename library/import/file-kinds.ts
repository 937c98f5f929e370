// What a file's name says about it. Whether it is a photo is in the end for its bytes to say.
import KINDS from "../../src/layout/file-kinds.json" with { type: "json" };

type Kind = keyof typeof KINDS.extensions;

const BY_EXTENSION = new Map(
  Object.entries(KINDS.extensions).flatMap(([kind, list]) =>
    list.split(" ").map((extension) => [extension, kind as Kind] as const),
  ),
);

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function kindOf(path: string): Kind | undefined {
  const name = nameOf(path).toLowerCase();
  if (KINDS.otherNames.includes(name)) return "other";
  return BY_EXTENSION.get(/\.([^.]*)$/.exec(name)?.[1] ?? "");
}

export const isPhotoName = (path: string): boolean => kindOf(path) === "photo";

/** Also true for a name with no extension, or an unknown one. */
export const mayBePhoto = (path: string): boolean => (kindOf(path) ?? "photo") === "photo";

/** What Teach's file picker offers besides photos. */
export const IMPORT_TYPES = ".zip,.tar,.gz,.tgz,.tm,.h5,.hdf5,.csv,.tsv,.json,.jsonl,.txt";

/** What systems put in folders, unseen by the person who drops one. */
export function isSystemFile(path: string): boolean {
  const folders = path.toLowerCase().split("/");
  const name = folders.pop() ?? "";
  return (
    name.startsWith("._") ||
    KINDS.systemFiles.includes(name) ||
    folders.some((folder) => KINDS.systemFolders.includes(folder))
  );
}

/** Leaves out a folder's system files and hidden ones. A file given by itself always stays. */
export const withoutHiddenFiles = <T extends { path: string }>(files: T[]): T[] =>
  files.filter(({ path }) => !(path.includes("/") && (isSystemFile(path) || path.includes("/."))));
