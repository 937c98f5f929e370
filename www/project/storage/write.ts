import type { IDBPTransaction } from "idb";
import { difference, inOrder, NO_CONTENTS } from "../contents.ts";
import { MEASURES, measured, recipeOf } from "../feature-cache.ts";
import type { Project } from "../store.ts";
import { noteWritten } from "./catalogue.ts";
import {
  database,
  inTime,
  keysUnder,
  PAGE,
  type ProjectRecord,
  type Schema,
  STORES,
  storedVectors,
  takesBlobs,
} from "./database.ts";

type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** What this tab knows to be on disk. Revision 0 has never been stored. */
export interface Saved {
  project?: Project;
  revision: number;
}

/** Another tab has changed or deleted the project since this one read it. */
export class Conflict extends Error {
  readonly kind: "conflict" | "deleted";

  constructor(kind: Conflict["kind"]) {
    super(kind);
    this.kind = kind;
  }
}

export function conflictWith(
  record: ProjectRecord | undefined,
  { revision }: Saved,
): Conflict["kind"] | undefined {
  if (record ? record.deletedAt : revision > 0) return "deleted";
  return record && record.revision > revision ? "conflict" : undefined;
}

/** All or nothing, and on the disk itself by the time it resolves. */
async function transact<T>(work: (transaction: Transaction) => Promise<T>): Promise<T> {
  const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  transaction.done.catch(() => {});
  try {
    const result = await work(transaction);
    await transaction.done;
    return result;
  } catch (error) {
    // The request that failed first, such as for lack of room, aborts all the others.
    const cause = transaction.error ?? error;
    try {
      transaction.abort();
    } catch {
      // It has ended already.
    }
    throw cause;
  }
}

/** The copies that are not stored yet, in a form that this browser can store. */
async function unstoredCopies(next: Project, previous?: Project) {
  const fresh = [...next.photos.values()].filter(
    ({ id, copy }) => previous?.photos.get(id)?.copy !== copy,
  );
  const asBlobs = fresh.length === 0 || (await takesBlobs());
  return Promise.all(
    fresh.map(async ({ id, copy }) => ({
      project: next.id,
      id,
      copy: asBlobs ? copy : await copy.arrayBuffer(),
    })),
  );
}

function* photoWrites(transaction: Transaction, next: Project, previous?: Project) {
  const project = next.id;
  const photos = transaction.objectStore("photos");
  const copies = transaction.objectStore("copies");
  const features = transaction.objectStore("features");
  for (const [id, photo] of difference(previous ?? NO_CONTENTS, next).photos) {
    if (photo) {
      const { copy: _copy, ...fields } = photo;
      yield photos.put({ project, ...fields });
    } else {
      yield photos.delete([project, id]);
      yield copies.delete([project, id]);
      for (const kind of MEASURES) yield features.delete([project, kind, id]);
    }
  }
}

function unstoredFeatures(next: Project, previous?: Project) {
  const records: Schema["features"]["value"][] = [];
  for (const [id, photo] of next.photos) {
    for (const kind of MEASURES) {
      const values = measured(photo)[kind];
      if (!values || (storedVectors.has(values) && previous?.photos.has(id))) continue;
      records.push({ project: next.id, kind, id, recipe: recipeOf(kind), values });
    }
  }
  return records;
}

async function inPages(requests: Iterable<Promise<unknown>>): Promise<void> {
  let made = 0;
  for (const request of requests) {
    // A failed request aborts the transaction, which reports it.
    request.catch(() => {});
    if (++made % PAGE === 0) await request;
  }
}

/** Stores what differs from `saved`. New features alone make no new revision. */
export async function writeProject(next: Project, saved: Saved): Promise<Saved> {
  const vectors = unstoredFeatures(next, saved.project);
  const changed = next !== saved.project;
  if (!changed && vectors.length === 0) return saved;
  const revision = saved.revision + Number(changed);
  const copies = changed ? await unstoredCopies(next, saved.project) : [];
  const { id, name, kind, accuracy, photos } = next;
  const sizes = { classes: inOrder(next.classes), photoCount: photos.size };
  const summary = { id, name, kind, accuracy, ...sizes, revision, savedAt: Date.now() };
  await transact(async (transaction) => {
    const projects = transaction.objectStore("projects");
    const conflict = conflictWith(await projects.get(id), saved);
    if (conflict) throw new Conflict(conflict);
    function* requests() {
      yield* photoWrites(transaction, next, saved.project);
      for (const record of copies) yield transaction.objectStore("copies").put(record);
      for (const record of vectors) yield transaction.objectStore("features").put(record);
      if (changed) yield projects.put(summary);
    }
    await inPages(requests());
  });
  for (const { values } of vectors) storedVectors.add(values);
  if (changed) noteWritten(id, summary);
  return { project: next, revision };
}

/** Deletes a project or, with no time, restores it. Its revision stays, and so does all it holds. */
export async function markDeleted(id: string, deletedAt: number | undefined): Promise<void> {
  const marking = transact(async (transaction) => {
    const projects = transaction.objectStore("projects");
    const found = await projects.get(id);
    const marked = found && { ...found, deletedAt };
    if (marked) await projects.put(marked);
    return marked;
  });
  noteWritten(id, await inTime(marking));
}

export async function eraseStored(id: string): Promise<void> {
  const keysIn = (store: string) =>
    store === "projects" || store === "models" ? id : keysUnder([id]);
  await transact((transaction) =>
    Promise.all(STORES.map((store) => transaction.objectStore(store).delete(keysIn(store)))),
  );
  noteWritten(id);
}
