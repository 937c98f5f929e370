// The converted set made from dropped files, kept between visits. docs/formats.md has the schema.
import { type IDBPDatabase, openDB } from "idb";

const STORE = "sets";
const KEY = "dropped";

async function withDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB("whisker-lesson", 1, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
  });
  return work(database).finally(() => database.close());
}

export async function recallSet(): Promise<Blob | undefined> {
  const bytes: ArrayBuffer | undefined = await withDatabase((database) => database.get(STORE, KEY));
  return bytes && new Blob([bytes]);
}

export async function rememberSet(file: Blob): Promise<void> {
  const bytes = await file.arrayBuffer();
  await withDatabase((database) => database.put(STORE, bytes, KEY));
}

export const forgetSet = (): Promise<void> =>
  withDatabase((database) => database.delete(STORE, KEY));
