import { batch, computed, effect, signal } from "@preact/signals";
import type { FeatureKind } from "../../library/photos/types.ts";
import { DEFAULT_CHOICE, type FeatureChoice, kindsOf } from "../../library/training/choice.ts";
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

export type { FeatureChoice, FeatureKind, Photo, PhotoClass };

export interface Project extends Contents {
  readonly id: string;
  readonly name: string;
  readonly kind: FeatureChoice;
  /** The share of its sure answers that the model is asked to get right. */
  readonly accuracy?: number | undefined;
}

export const UNTITLED = "My project";

export const emptyProject = (): Project => ({
  id: newId(),
  name: UNTITLED,
  kind: DEFAULT_CHOICE,
  ...NO_CONTENTS,
});

const open = signal(emptyProject());

export const project = computed(() => open.value);
export const projectId = computed(() => open.value.id);
export const projectName = computed(() => open.value.name);
export const featureChoice = computed(() => open.value.kind);
/** The features that the project answers from first. */
export const kind = computed(() => kindsOf(featureChoice.value)[0]);
export const wantedAccuracy = computed(() => open.value.accuracy);
export const classById = computed(() => open.value.classes);
export const photoById = computed(() => open.value.photos);
export const classes = computed<readonly PhotoClass[]>(() => inOrder(classById.value));
export const photos = computed<readonly Photo[]>(() => inOrder(photoById.value));

/** By class id. An empty class has no entry. */
export const photosByClass = computed<ReadonlyMap<Photo["classId"], readonly Photo[]>>(() =>
  byClass(photos.value),
);

/** The photos that have no class. */
export const pile = computed(() => photosByClass.value.get(undefined) ?? []);

export const isEmpty = computed(() => classById.value.size + photoById.value.size === 0);

const lifetime = signal(new AbortController());

/** Aborts when the open project is replaced, so that no work spills into the next one. */
export const whileOpen = (): AbortSignal => lifetime.peek().signal;

/** Runs `cleanUp` each time that the open project is replaced. */
export function onClose(cleanUp: () => void): void {
  effect(() => {
    void lifetime.value;
    return cleanUp;
  });
}

export function replaceProject(next: Project): void {
  const ended = lifetime.peek();
  batch(() => {
    lifetime.value = new AbortController();
    open.value = next;
    ended.abort();
  });
}

function update(fields: Partial<Project>): void {
  open.value = { ...open.peek(), ...fields };
}

/** Turns the open project into a copy of itself, without closing it. */
export const reidentify = (id: string, name: string): void => update({ id, name });

export const setKind = (chosen: FeatureChoice): void => update({ kind: chosen });
export const setWantedAccuracy = (accuracy: number | undefined): void => update({ accuracy });

/** Changes the contents without a trace in the history. Edits go through `history.ts`. */
export function patchProject(patch: Patch): void {
  if (patch.name) update({ name: patch.name });
  if (patch.classes?.size || patch.photos?.size) update(applyPatch(open.peek(), patch));
}
