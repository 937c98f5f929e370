// The list of stored projects, kept in memory so that nothing needs to wait on storage to see it.

import { signal } from "@preact/signals";
import { database, inTime, type ProjectRecord } from "./database.ts";

/** The most recently changed first, deleted ones included. */
export const catalogue = signal<readonly ProjectRecord[]>([]);

export const recordOf = (id: string) => catalogue.peek().find((record) => record.id === id);

function setCatalogue(records: ProjectRecord[]): void {
  catalogue.value = records.sort((a, b) => b.savedAt - a.savedAt);
}

export async function refreshCatalogue(): Promise<void> {
  setCatalogue(await inTime(database().then((opened) => opened.getAll("projects"))));
}

/** Notes what this tab has just written. No record means that the project was erased. */
export function noteWritten(id: string, record?: ProjectRecord): void {
  const others = catalogue.peek().filter((each) => each.id !== id);
  setCatalogue(record ? [record, ...others] : others);
}
