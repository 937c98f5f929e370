import { batch, computed, type Signal, signal } from "@preact/signals";
import { type Changes, difference, type Patch, type Photo, type PhotoClass } from "./contents.ts";
import { patchProject, project } from "./store.ts";

const MAX_STEPS = 100;

interface Reversal extends Patch {
  classes: Changes<PhotoClass>;
  photos: Changes<Photo>;
}

/** One thing that can be undone. An import adds to its step batch by batch. */
export interface Step {
  /** For the Undo button, as in "Delete 3 photos". */
  label: string;
  /** Takes the step back or, once it is undone, does it again. */
  reverse: Reversal;
  readonly isUndone: Signal<boolean>;
  /** Stops work that is still adding to this step. A callback would keep that work's memory. */
  readonly work?: AbortController;
}

const done = signal<readonly Step[]>([]);
const undone = signal<readonly Step[]>([]);

export const nextUndo = computed(() => done.value.at(-1));
export const nextRedo = computed(() => undone.value.at(-1));

/** What the newest edit, undo or redo did, in a sentence. An import has a report instead. */
export const latestChange = signal<{ text: string; isUndo: boolean } | undefined>();

export const newStep = (label: string, work?: AbortController): Step => ({
  label,
  reverse: { classes: new Map(), photos: new Map() },
  isUndone: signal(false),
  work,
});

function keepOldest<T>(kept: Map<string, T>, newer: Map<string, T>): void {
  for (const [id, value] of newer) if (!kept.has(id)) kept.set(id, value);
}

/** Applies a patch, and gives the one that takes it back. */
function apply(patch: Patch): Reversal {
  const before = project.peek();
  patchProject(patch);
  return { ...difference(project.peek(), before), name: patch.name && before.name };
}

/** `outcome` tells the user what was done. An empty patch is no step. */
export function perform(step: Step, patch: Patch, outcome?: string): void {
  if (!patch.classes?.size && !patch.photos?.size && !patch.name) return;
  batch(() => {
    const { classes, photos, name } = apply(patch);
    keepOldest(step.reverse.classes, classes);
    keepOldest(step.reverse.photos, photos);
    step.reverse.name ??= name;
    const isNew = !done.peek().includes(step);
    if (isNew) done.value = [...done.peek(), step].slice(-MAX_STEPS);
    // A further batch of an import leaves an edit's Undo as it is, but puts an end to Redo.
    if (isNew || latestChange.peek()?.isUndo) {
      latestChange.value = outcome ? { text: outcome, isUndo: false } : undefined;
    }
    undone.value = [];
  });
}

/**
 * For a photo that arrives under `arrival` after `edit` has taken its class away. The history then
 * reads as if it had come in time: undoing the edit puts it in its class, with the others.
 */
export function backdate(photo: Photo, arrival: Step, edit: Step): void {
  const steps = done.peek();
  if (!steps.includes(arrival) || steps.indexOf(edit) < steps.indexOf(arrival)) return;
  edit.reverse.photos.set(photo.id, photo);
  if (!arrival.reverse.photos.has(photo.id)) {
    arrival.reverse.photos.set(photo.id, project.peek().photos.get(photo.id));
  }
}

function travel(from: typeof done, to: typeof done): void {
  const step = from.peek().at(-1);
  if (!step) return;
  const isUndo = to === undone;
  batch(() => {
    step.work?.abort();
    step.reverse = apply(step.reverse);
    step.isUndone.value = isUndo;
    latestChange.value = { text: `${isUndo ? "Undone" : "Redone"}: ${step.label}.`, isUndo };
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), step];
  });
}

export const undo = (): void => travel(done, undone);
export const redo = (): void => travel(undone, done);

/** Takes back a step that failed halfway. A class that has gained other photos since stays. */
export function retract(step: Step): void {
  batch(() => {
    patchProject({ photos: step.reverse.photos });
    const inUse = new Set(Array.from(project.peek().photos.values(), (photo) => photo.classId));
    patchProject({ classes: new Map([...step.reverse.classes].filter(([id]) => !inUse.has(id))) });
    // Edits made meanwhile must not bring its photos back when they are undone.
    for (const other of [...done.peek(), ...undone.peek()].filter((each) => each !== step)) {
      for (const id of step.reverse.photos.keys()) other.reverse.photos.delete(id);
    }
    if (nextUndo.peek() === step) latestChange.value = undefined;
    done.value = done.peek().filter((other) => other !== step);
  });
}

export function forgetHistory(): void {
  latestChange.value = undefined;
  done.value = [];
  undone.value = [];
}
