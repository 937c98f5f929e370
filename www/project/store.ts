import { batch, computed, signal } from "@preact/signals";
import type { FeatureKind } from "../../library/photos/types.ts";
import {
  applyPatch,
  byClass,
  type Contents,
  inOrder,
  NO_CONTENTS,
  type Patch,
  type Photo,
  type PhotoClass,
} from "./contents.ts";
import { newId } from "./ids.ts";

export type { FeatureKind, Photo, PhotoClass };

export interface Project extends Contents {
  readonly id: string;
  readonly name: string;
  readonly kind: FeatureKind;
}

export const UNTITLED = "My project";

export const emptyProject = (): Project => ({
  id: newId(),
  name: UNTITLED,
  kind: "fast",
  ...NO_CONTENTS,
});

const open = signal(emptyProject());

export const project = computed(() => open.value);
export const projectId = computed(() => open.value.id);
export const projectName = computed(() => open.value.name);
export const kind = computed(() => open.value.kind);
export const classById = computed(() => open.value.classes);
export const photoById = computed(() => open.value.photos);
export const classes = computed<readonly PhotoClass[]>(() => inOrder(classById.value));
export const photos = computed<readonly Photo[]>(() => inOrder(photoById.value));

/** By class id. An empty class has no entry. */
export const photosByClass = computed<ReadonlyMap<string, readonly Photo[]>>(() =>
  byClass(photos.value),
);

let lifetime = new AbortController();

/** Aborts when the open project is replaced, so that no work spills into the next one. */
export const whileOpen = (): AbortSignal => lifetime.signal;

export function replaceProject(next: Project): void {
  const ended = lifetime;
  lifetime = new AbortController();
  batch(() => {
    open.value = next;
    ended.abort();
  });
}

function update(fields: Partial<Project>): void {
  open.value = { ...open.peek(), ...fields };
}

export const setKind = (chosen: FeatureKind): void => update({ kind: chosen });
export const renameProjectTo = (name: string): void => update({ name });

/** Changes the contents without a trace in the history. Edits go through `history.ts`. */
export function patchProject(patch: Patch): void {
  if (patch.classes?.size || patch.photos?.size) update(applyPatch(open.peek(), patch));
}
