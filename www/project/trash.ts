// A deleted project stays recoverable for a while, and is then erased.

import { showToast } from "../ui/toast.ts";
import { fetchProject, inTurn, show } from "./projects.ts";
import { listings, saver, saverOf, unpark, unsavedSavers, untouched } from "./savers.ts";
import { catalogue, recordOf } from "./storage/catalogue.ts";
import { announceChange } from "./storage/tabs.ts";
import { eraseStored, markDeleted } from "./storage/write.ts";
import { emptyProject } from "./store.ts";

export const TRASH_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;
const TOPIC = "deleted-project";

export const erasedAt = (deletedAt: number): number => deletedAt + TRASH_DAYS * DAY_MS;

/** Does `remove` with the project closed and its writes ended. Gives whether it had been open. */
async function whileClosed(id: string, remove: () => Promise<void>): Promise<boolean> {
  const doomed = saverOf(id);
  const wasOpen = doomed === saver.peek();
  // Closing it first stops its imports, which would otherwise go on writing.
  if (wasOpen) show(untouched(emptyProject()));
  await doomed?.settled();
  try {
    await remove();
    announceChange(id);
  } catch (error) {
    if (wasOpen) show(doomed);
    throw error;
  }
  const next = wasOpen && listings.peek().find(({ deletedAt }) => !deletedAt);
  if (next) await fetchProject(next.id).then(show, () => {});
  return wasOpen;
}

async function setDeleted(id: string, deletedAt: number | undefined): Promise<void> {
  if (recordOf(id)) await markDeleted(id, deletedAt);
  const inTab = saverOf(id);
  if (inTab) inTab.deletedAt.value = deletedAt;
}

export const restoreProject = (id: string, { open = false } = {}) =>
  inTurn("The project was not restored.", async () => {
    await setDeleted(id, undefined);
    announceChange(id);
    saverOf(id)?.compareWith(recordOf(id));
    if (open && id !== saver.peek().id) show(await fetchProject(id));
  });

export const deleteProject = (id: string, name: string) =>
  inTurn("The project was not deleted.", async () => {
    const open = await whileClosed(id, () => setDeleted(id, Date.now()));
    const action = { label: "Undo", run: () => restoreProject(id, { open }) };
    showToast({ text: `Deleted the project “${name}”.`, action, topic: TOPIC, testId: TOPIC });
  });

export const eraseProject = (id: string, name: string) =>
  inTurn("The project was not erased.", async () => {
    await whileClosed(id, async () => {
      if (recordOf(id)) await eraseStored(id);
      unpark(id);
    });
    showToast({ text: `Erased the project “${name}” for good.`, topic: TOPIC, testId: TOPIC });
    // There may be room now.
    for (const each of unsavedSavers.peek()) if (!each.deletedAt.peek()) void each.save();
  });

export async function eraseExpired(): Promise<void> {
  for (const { id, deletedAt } of catalogue.peek()) {
    if (deletedAt && erasedAt(deletedAt) < Date.now()) await eraseStored(id);
  }
}
