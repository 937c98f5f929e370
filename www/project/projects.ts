// Which project is open, and the others beside it.

import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { freeName } from "../../library/import/names.ts";
import { messageOf } from "../../library/text/format.ts";
import { newQueue } from "../../library/workers/queue.ts";
import { whileBusy } from "../status.ts";
import { cacheRevision } from "./feature-cache.ts";
import { featureProgress } from "./features.ts";
import { forgetHistory } from "./history.ts";
import { newId } from "./ids.ts";
import { importing } from "./import/state.ts";
import { checkPersistence } from "./storage/persistence.ts";
import { listProjects, loadProject } from "./storage/read.ts";
import { problemOf, Saver } from "./storage/saver.ts";
import { announceChange, onChangeElsewhere, ownProject, setOwnProject } from "./storage/tabs.ts";
import { eraseProject } from "./storage/write.ts";
import {
  emptyProject,
  type Project,
  patchProject,
  project,
  replaceProject,
  UNTITLED,
  whileOpen,
} from "./store.ts";

export interface Listing {
  id: string;
  name: string;
  classCount: number;
  photoCount: number;
  /** Missing for work that exists only in this tab. */
  savedAt?: number;
}

/** A project that nobody asked for is stored only once it changes. */
const untouched = (blank: Project) => new Saver(blank, { project: blank, revision: 0 });

export const saver = signal(untouched(project.peek()));
export const loading = signal(true);
export const libraryProblem = signal<string | undefined>();

/** Projects that were left before they could be saved. They last as long as the tab. */
const parked = signal<readonly Saver[]>([]);
const idOf = (each: Saver) => each.latest.peek().id;

function unpark(id: string): Saver | undefined {
  const found = parked.peek().find((each) => idOf(each) === id);
  parked.value = parked.peek().filter((each) => each !== found && each.unsaved.peek());
  return found;
}

function show(next: Saver, previous: "keep" | "discard" = "keep"): void {
  const left = saver.peek();
  batch(() => {
    if (previous === "keep" && left.unsaved.peek()) parked.value = [...parked.peek(), left];
    unpark(idOf(next));
    saver.value = next;
    replaceProject(next.latest.peek());
    forgetHistory();
  });
  setOwnProject(idOf(next));
}

async function fromDisk(id: string): Promise<Saver> {
  const saved = await loadProject(id);
  return new Saver(saved.project, saved);
}

const queue = newQueue();

/** One change of project at a time, in the order asked. */
function inTurn(failure: string, work: () => Promise<void>): Promise<void> {
  return whileBusy(() =>
    queue(async () => {
      libraryProblem.value = undefined;
      await work().catch((error) => {
        libraryProblem.value = `${failure} ${messageOf(error)}`;
      });
    }),
  );
}

export async function projectList(): Promise<Listing[]> {
  await saver.peek().settled();
  const stored = await listProjects().catch(() => []);
  const inTab = [saver.peek(), ...parked.peek()]
    .filter((each) => each.unsaved.peek())
    .map((each) => each.latest.peek())
    .map(({ id, name, classes, photos }) => {
      return { id, name, classCount: classes.size, photoCount: photos.size };
    });
  const onDisk = stored.filter(({ id }) => !inTab.some((each) => each.id === id));
  return [...inTab, ...onDisk.map((each) => ({ ...each, classCount: each.classes.length }))];
}

async function unusedName(name: string): Promise<string> {
  const taken = (await projectList()).map((each) => each.name);
  return freeName(name, taken);
}

/** Calls a project that has no name yet after its first import. That is no step to undo. */
export function nameAfterImport(title: string): void {
  const open = whileOpen();
  void whileBusy(async () => {
    const name = await unusedName(title);
    if (!open.aborted && project.peek().name.replace(/ \d+$/, "") === UNTITLED)
      patchProject({ name });
  });
}

async function showAsNew(added: Project, previous?: "discard"): Promise<void> {
  const name = await unusedName(added.name);
  show(new Saver({ ...added, id: newId(), name }, { revision: 0 }), previous);
}

/** Opens a project as a new one, beside all the others. */
export const addProject = (added: Project = emptyProject()) =>
  inTurn("The project was not added.", () => showAsNew(added));

export const openProject = (id: string) =>
  inTurn("That project did not open.", async () => {
    if (id !== project.peek().id) show(unpark(id) ?? (await fromDisk(id)));
  });

async function showNewest(): Promise<void> {
  const [newest] = await listProjects().catch(() => []);
  if (newest) show(unpark(newest.id) ?? (await fromDisk(newest.id)));
}

export const deleteProject = (id: string) =>
  inTurn("The project was not deleted.", async () => {
    const isOpen = id === project.peek().id;
    const doomed = isOpen ? saver.peek() : unpark(id);
    // Closing it first stops its imports, which would otherwise go on writing.
    if (isOpen) show(untouched(emptyProject()), "discard");
    await doomed?.settled();
    // After a conflict, what is stored is the other tab's work, and only this tab's goes.
    const isStoredHere = doomed?.saved.peek().revision !== 0;
    if (isStoredHere && doomed?.problem.peek()?.cause !== "conflict") {
      await eraseProject(id);
      announceChange(id);
    }
    // There may be room now.
    await (isOpen ? showNewest() : saver.peek().save());
  });

/** After a conflict: drop this tab's version for the stored one. */
export const takeStoredVersion = () =>
  inTurn("The stored version did not open.", async () => {
    show(await fromDisk(project.peek().id), "discard");
  });

/** After a conflict: save this tab's version as a project of its own. */
export const keepAsCopy = () =>
  inTurn("The copy was not made.", () => showAsNew(project.peek(), "discard"));

const streaming = computed(() => importing.value || featureProgress.value !== undefined);

const atRisk = () =>
  importing.peek() || [saver.peek(), ...parked.peek()].some((each) => each.unsaved.peek());

/** Opens the last project, and from then on saves whatever is open as it changes. */
export function startLibrary(): void {
  void checkPersistence();
  void inTurn("Your last project did not open.", async () => {
    try {
      const stored = await listProjects().catch((error) => {
        saver.peek().problem.value = problemOf(error);
        return [];
      });
      const last = stored.find(({ id }) => id === ownProject()) ?? stored[0];
      if (last) show(await fromDisk(last.id));
      else setOwnProject(project.peek().id);
    } finally {
      loading.value = false;
    }
  });
  effect(() => {
    void cacheRevision.value;
    const current = saver.value;
    current.latest.value = project.value;
    // After a failure, trying again for each batch would write the same photos over and over.
    if (!(streaming.value && current.problem.peek())) untracked(() => current.save());
  });
  onChangeElsewhere((id) => {
    if (id === project.peek().id) saver.peek().problem.value = { cause: "conflict" };
  });
  addEventListener("beforeunload", (event) => {
    if (atRisk()) event.preventDefault();
  });
}
