import { computed, effect, signal } from "@preact/signals";
import { photoById } from "../../project/store.ts";

/** The type under which selected photos are dragged to another class. */
export const DRAGGED_PHOTOS = "application/x-whisker-photos";

const ids = signal<ReadonlySet<string>>(new Set());

export const selection = computed(() => ids.value);

export function select(chosen: Iterable<string>, on = true): void {
  const next = new Set(ids.peek());
  for (const id of chosen) on ? next.add(id) : next.delete(id);
  ids.value = next;
}

export function clearSelection(): void {
  ids.value = new Set();
}

/** Does something to the selected photos, which then stop being selected. */
export function withSelection(action: (chosen: ReadonlySet<string>) => void): void {
  action(ids.peek());
  clearSelection();
}

effect(() => {
  const present = photoById.value;
  const gone = [...ids.peek()].filter((id) => !present.has(id));
  if (gone.length) select(gone, false);
});
