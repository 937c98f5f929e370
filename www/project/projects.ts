// Changes which project is open.

import { batch } from "@preact/signals";
import { messageOf } from "../../library/text/format.ts";
import { newQueue } from "../../library/workers/queue.ts";
import { whileBusy } from "../status.ts";
import { dismissToast, showToast } from "../ui/toast.ts";
import { forgetHistory } from "./history.ts";
import { newId } from "./ids.ts";
import { importProgress } from "./import/state.ts";
import { park, saver, saverOf, unpark, unusedName } from "./savers.ts";
import { loadProject } from "./storage/read.ts";
import { Saver } from "./storage/saver.ts";
import { setLastOpened } from "./storage/tabs.ts";
import {
  emptyProject,
  type Project,
  patchProject,
  project,
  reidentify,
  replaceProject,
  UNTITLED,
} from "./store.ts";

const PROBLEM = "project-problem";
const queue = newQueue();

/** One change of project at a time, in the order asked. `failure` begins the message if it fails. */
export function inTurn(failure: string, work: () => Promise<void>): Promise<void> {
  return whileBusy(() =>
    queue(async () => {
      dismissToast(PROBLEM);
      await work().catch((error) => {
        const text = `${failure} ${messageOf(error)}`;
        showToast({ text, tone: "error", topic: PROBLEM, testId: PROBLEM });
      });
    }),
  );
}

/** Makes a project the open one. Unsaved changes of the one before stay in this tab. */
export function show(next: Saver): void {
  batch(() => {
    park(saver.peek());
    unpark(next.id);
    saver.value = next;
    replaceProject(next.latest.peek());
    forgetHistory();
  });
  setLastOpened(next.id);
}

async function fromDisk(id: string): Promise<Saver> {
  const saved = await loadProject(id);
  return new Saver(saved.project, saved);
}

/** The version in this tab if there is one, else the stored one. */
export const fetchProject = async (id: string): Promise<Saver> => saverOf(id) ?? fromDisk(id);

function warnOfStoppedImport(): void {
  if (!importProgress.peek()) return;
  const text = `The import into “${project.peek().name}” has stopped. Add the same files to it again to bring in the rest.`;
  showToast({ text, tone: "warning", testId: "import-stopped" });
}

const asNew = (source: Project): Saver =>
  new Saver({ ...source, id: newId(), name: unusedName(source.name) }, { revision: 0 });

/** Opens a project as a new one, beside all the others. This never waits on storage. */
export const addProject = (added: Project): void => show(asNew(added));

export const startProject = () =>
  inTurn("The project was not added.", async () => {
    warnOfStoppedImport();
    addProject(emptyProject());
  });

export const openProject = (id: string) =>
  inTurn("That project did not open.", async () => {
    if (id === project.peek().id) return;
    const next = await fetchProject(id);
    warnOfStoppedImport();
    show(next);
  });

/** After a conflict: drops this tab's version for the stored one. */
export const takeStoredVersion = () =>
  inTurn("The stored version did not open.", async () => {
    const stored = await fromDisk(project.peek().id);
    warnOfStoppedImport();
    show(stored);
  });

/** After a conflict: saves this tab's version as a project of its own. Work under way goes on. */
export function keepAsCopy(): void {
  const copy = asNew(project.peek());
  const { id, name } = copy.latest.peek();
  batch(() => {
    saver.value = copy;
    reidentify(id, name);
  });
  setLastOpened(id);
  showToast({ text: `You are now working in the copy, “${name}”.` });
}

/** Calls a project that has no name yet after its first import. That is no step to undo. */
export function nameAfterImport(title: string): void {
  const isUntitled = project.peek().name.replace(/ \d+$/, "") === UNTITLED;
  if (isUntitled) patchProject({ name: unusedName(title) });
}
