import { byId, type Photo } from "../contents.ts";
import { type Measure, measured, recipeOf, remember } from "../feature-cache.ts";
import type { Project } from "../store.ts";
import { database, keysUnder, PAGE, storedVectors } from "./database.ts";

interface Store<T> {
  getAll(range: IDBKeyRange, count: number): Promise<T[]>;
}

async function* recordsUnder<T extends { id: string }>(store: Store<T>, prefix: string[]) {
  let page: T[] = [];
  do {
    page = await store.getAll(keysUnder(prefix, page.at(-1)?.id), PAGE);
    yield* page;
  } while (page.length === PAGE);
}

const loaded = new Set<string>();

/** False for a project that began in this tab: storage has nothing for it that memory lacks. */
export const cameFromDisk = (id: string): boolean => loaded.has(id);

/** Reads a project in one transaction. Its copies stay on disk until they are shown. */
export async function loadProject(id: string): Promise<{ project: Project; revision: number }> {
  const transaction = (await database()).transaction(["projects", "photos", "copies"]);
  const record = await transaction.objectStore("projects").get(id);
  if (!record || record.deletedAt) throw new Error("It was deleted in another tab.");
  const copies = new Map<string, Blob>();
  for await (const stored of recordsUnder(transaction.objectStore("copies"), [id])) {
    const { copy } = stored;
    copies.set(stored.id, copy instanceof Blob ? copy : new Blob([copy], { type: "image/jpeg" }));
  }
  const photos = new Map<string, Photo>();
  for await (const stored of recordsUnder(transaction.objectStore("photos"), [id])) {
    const { project: _, ...photo } = stored;
    // A lost copy shows up as a photo that cannot be read, and the rest of the project opens.
    const copy = copies.get(photo.id) ?? new Blob();
    photos.set(photo.id, { ...photo, path: photo.path ?? photo.name, copy });
  }
  loaded.add(id);
  const { name, kind, accuracy, classes, revision } = record;
  return { project: { id, name, kind, accuracy, classes: byId(classes), photos }, revision };
}

/** Moves a project's stored features of one kind, or its fingerprints, into the cache. */
export async function loadMeasurements(project: Project, kind: Measure): Promise<void> {
  if (!cameFromDisk(project.id)) return;
  const { store } = (await database()).transaction("features");
  for await (const { id, recipe, values } of recordsUnder(store, [project.id, kind])) {
    const photo = project.photos.get(id);
    if (!photo || recipe !== recipeOf(kind) || measured(photo)[kind]) continue;
    storedVectors.add(values);
    remember(photo, { [kind]: values });
  }
}
