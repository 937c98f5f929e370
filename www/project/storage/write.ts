import type { IDBPTransaction } from "idb";
import { difference, inOrder, NO_CONTENTS } from "../contents.ts";
import { cached, KINDS, RECIPES } from "../feature-cache.ts";
import type { Project } from "../store.ts";
import { database, keysUnder, PAGE, type Schema, STORES, storedVectors } from "./database.ts";

type Transaction = IDBPTransaction<Schema, typeof STORES, "readwrite">;

/** What this tab knows to be on disk. Revision 0 has never been stored. */
export interface Saved {
  project?: Project;
  revision: number;
}

/** Another tab has changed or deleted the project since this one read it. */
export class Conflict extends Error {}

/** All or nothing, and on the disk itself by the time it resolves. */
async function transact(work: (transaction: Transaction) => Promise<unknown>): Promise<void> {
  const transaction = (await database()).transaction(STORES, "readwrite", { durability: "strict" });
  transaction.done.catch(() => {});
  try {
    await work(transaction);
    await transaction.done;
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

function* photoWrites(transaction: Transaction, next: Project, previous?: Project) {
  const project = next.id;
  const photos = transaction.objectStore("photos");
  const copies = transaction.objectStore("copies");
  const features = transaction.objectStore("features");
  for (const [id, photo] of difference(previous ?? NO_CONTENTS, next).photos) {
    if (photo) {
      const { copy, ...fields } = photo;
      yield photos.put({ project, ...fields });
      if (previous?.photos.get(id)?.copy !== copy) yield copies.put({ project, id, copy });
    } else {
      yield photos.delete([project, id]);
      yield copies.delete([project, id]);
      for (const kind of KINDS) yield features.delete([project, kind, id]);
    }
  }
}

function unstoredFeatures(next: Project, previous?: Project) {
  const records: Schema["features"]["value"][] = [];
  for (const [id, photo] of next.photos) {
    for (const kind of KINDS) {
      const values = cached(photo, kind);
      if (!values || (storedVectors.has(values) && previous?.photos.has(id))) continue;
      records.push({ project: next.id, kind, id, recipe: RECIPES[kind], values });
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
  await transact(async (transaction) => {
    const projects = transaction.objectStore("projects");
    const found = await projects.get(next.id);
    if ((found?.revision ?? 0) !== saved.revision) throw new Conflict();
    function* requests() {
      yield* photoWrites(transaction, next, saved.project);
      for (const record of vectors) yield transaction.objectStore("features").put(record);
      if (!changed) return;
      const { id, name, kind, photos } = next;
      const summary = { classes: inOrder(next.classes), photoCount: photos.size };
      yield projects.put({ id, name, kind, ...summary, revision, savedAt: Date.now() });
    }
    await inPages(requests());
  });
  for (const { values } of vectors) storedVectors.add(values);
  return { project: next, revision };
}

export const eraseProject = (id: string): Promise<void> =>
  transact((transaction) =>
    Promise.all(
      STORES.map((store) =>
        transaction
          .objectStore(store)
          .delete(store === "projects" || store === "models" ? id : keysUnder([id])),
      ),
    ),
  );
