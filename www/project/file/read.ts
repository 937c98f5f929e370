import { openProjectFile, type ProjectFile } from "../../../library/import/project-file.ts";
import { progressPacer, timeSlicer, type Watching } from "../../../library/workers/pace.ts";
import { byId, type Photo } from "../contents.ts";
import { KINDS, recipeOf, remember } from "../feature-cache.ts";
import { newId } from "../ids.ts";
import type { Project } from "../store.ts";

/** Files read at once, so that waiting on the disk overlaps. */
const AT_ONCE = 8;

async function readFeatures({ features }: ProjectFile, photos: Photo[]): Promise<void> {
  const kind = KINDS.find((each) => recipeOf(each) === features?.recipe);
  if (!features || !kind) return;
  const yieldIfDue = timeSlicer();
  let row = 0;
  for await (const values of features.rows()) {
    remember(photos[row++] as Photo, { [kind]: values });
    await yieldIfDue();
  }
}

/** Reads and checks the whole of a project file, whose paths are relative to its manifest. */
export async function readProjectFile(
  json: Parameters<typeof openProjectFile>[0],
  members: Parameters<typeof openProjectFile>[1],
  options: Watching = {},
): Promise<Project> {
  const file = openProjectFile(json, members);
  const classes = file.classes.map((each, order) => ({ id: newId(), ...each, order }));
  const classIds = new Map<string | undefined, string>(classes.map(({ id, name }) => [name, id]));
  const total = file.photos.length;
  const photos: Photo[] = [];
  const isShown = progressPacer();
  const yieldIfDue = timeSlicer();
  while (photos.length < total) {
    options.signal?.throwIfAborted();
    const done = photos.length;
    if (isShown({ done })) options.onProgress?.({ done, total });
    const batch = file.photos.slice(done, done + AT_ONCE);
    const reads = batch.map(async ({ className, readCopy, ...fields }, at) => {
      await yieldIfDue();
      const copy = new Blob([await readCopy()], { type: "image/jpeg" });
      return { ...fields, classId: classIds.get(className), order: done + at, copy };
    });
    photos.push(...(await Promise.all(reads)));
  }
  await readFeatures(file, photos);
  const { name, kind, accuracy } = file;
  return { id: newId(), name, kind, accuracy, classes: byId(classes), photos: byId(photos) };
}
