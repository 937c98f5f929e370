// The files that the open project's photos came from. They stay on disk, and a reload forgets them.
import { readPhotos } from "../../library/photos/read.ts";
import type { SentPhoto } from "../../library/photos/types.ts";
import type { Watching } from "../../library/workers/pace.ts";
import { onClose, type Photo, photoById } from "./store.ts";

type Source = () => SentPhoto | Promise<SentPhoto>;

const sources = new Map<string, Source>();
onClose(() => sources.clear());

export function rememberOriginal(photoId: string, source: Source): void {
  sources.set(photoId, source);
}

/** A frame of the camera or of a video never was a file, so its stored copy stands in for one. */
export const lacksOriginal = ({ id, recording }: Photo): boolean => !recording && !sources.has(id);

export async function originalOf({ id, recording }: Photo): Promise<Blob | undefined> {
  const source = recording ? undefined : await sources.get(id)?.();
  if (!source || "rgb" in source || "close" in source) return undefined;
  return source instanceof Blob ? source : new Blob([source]);
}

/** Finds the project's photos among these files by what they show, as names repeat and change. */
export function findOriginals(files: readonly File[], watching: Watching): Promise<void> {
  return readPhotos(files, {
    ...watching,
    features: [],
    identify: true,
    source: (file) => file,
    onPhoto: (file, { id = "" }) => photoById.peek().has(id) && rememberOriginal(id, () => file),
    // Other files may lie beside the originals.
    onProblem() {},
  });
}
