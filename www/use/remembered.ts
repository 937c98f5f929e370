// The model file that this tab has open, kept through a reload. docs/formats.md has the schema.
import { type IDBPDatabase, openDB } from "idb";
import type { ModelSource } from "../player/model.ts";
import { newId } from "../project/ids.ts";
import { inTime } from "../project/storage/database.ts";
import { tabNote } from "../project/storage/tabs.ts";

const STORE = "files";
/** A closed tab leaves its file behind, so only the newest few are kept. */
const MOST_FILES = 4;

const ownKey = tabNote("model-file");

async function withDatabase<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await inTime(
    openDB("whisker-use", 1, { upgrade: (fresh) => void fresh.createObjectStore(STORE) }),
  );
  return inTime(work(database)).finally(() => database.close());
}

export const hasRememberedFile = (): boolean => !!ownKey.get();

export const recallFile = (): Promise<ModelSource | undefined> =>
  withDatabase((database) => database.get(STORE, ownKey.get() ?? ""));

export function forgetFile(): void {
  const key = ownKey.get();
  ownKey.set(undefined);
  if (key) withDatabase((database) => database.delete(STORE, key)).catch(() => {});
}

export function rememberFile({ name, file }: ModelSource): Promise<void> {
  forgetFile();
  const key = `${Date.now()}-${newId()}`;
  ownKey.set(key);
  return withDatabase(async (database) => {
    const surplus = (await database.getAllKeys(STORE)).slice(0, 1 - MOST_FILES);
    for (const old of surplus) await database.delete(STORE, old);
    if (ownKey.get() === key) await database.put(STORE, { name, file }, key);
  });
}
