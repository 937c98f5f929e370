// The projects that this tab holds in memory, and the list of all projects.

import { computed, signal } from "@preact/signals";
import { freeName } from "../../library/import/names.ts";
import { catalogue } from "./storage/catalogue.ts";
import { Saver } from "./storage/saver.ts";
import { type Project, project } from "./store.ts";

export interface Listing {
  id: string;
  name: string;
  classCount: number;
  photoCount: number;
  /** Missing for work that exists only in this tab. */
  savedAt?: number;
  deletedAt?: number;
}

/** A project that nobody asked for is stored only once it changes. */
export const untouched = (blank: Project) => new Saver(blank, { project: blank, revision: 0 });

/** That of the open project. */
export const saver = signal(untouched(project.peek()));

/** Projects that were left before they could be saved. They last as long as the tab. */
const parked = signal<readonly Saver[]>([]);

export function park(left: Saver): void {
  parked.value = [...parked.peek(), left].filter((each) => each.unsaved.peek());
}

export function unpark(id: string): void {
  parked.value = parked.peek().filter((each) => each.id !== id);
}

/** Every project with changes that are not on disk. */
export const unsavedSavers = computed(() =>
  [saver.value, ...parked.value].filter((each) => each.unsaved.value),
);

export const saverOf = (id: string): Saver | undefined =>
  [saver.peek(), ...unsavedSavers.peek()].find((each) => each.id === id);

/** Projects, other than the open one, whose changes could not be saved. */
export const stranded = computed(() =>
  unsavedSavers.value.filter(
    (each) => each !== saver.value && each.problem.value && !each.deletedAt.value,
  ),
);

/** Deleted projects too. What is only in this tab comes first, in place of its stored version. */
export const listings = computed<Listing[]>(() => {
  const inTab = unsavedSavers.value
    .filter((each) => each.problem.value || each.saved.value.revision === 0)
    .map(({ latest, deletedAt }) => {
      const { id, name, classes, photos } = latest.value;
      return {
        id,
        name,
        classCount: classes.size,
        photoCount: photos.size,
        deletedAt: deletedAt.value,
      };
    });
  const stored = catalogue.value.filter(({ id }) => !inTab.some((each) => each.id === id));
  return [...inTab, ...stored.map((each) => ({ ...each, classCount: each.classes.length }))];
});

export function unusedName(name: string): string {
  const taken = listings.peek().flatMap((each) => (each.deletedAt ? [] : [each.name]));
  return freeName(name, taken);
}
