import { batch, computed, signal } from "@preact/signals";
import { difference, type Patch } from "./contents.ts";
import { patchProject, project } from "./store.ts";

const MAX_STEPS = 100;

/** One thing that can be undone. An import adds to its step batch by batch. */
export interface Step {
  label: string;
  readonly reverse: Required<Patch>;
  /** Stops work that is still adding to this step. A callback would keep that work's memory. */
  readonly work?: AbortController;
}

const done = signal<readonly Step[]>([]);
const undone = signal<readonly Step[]>([]);

export const nextUndo = computed(() => done.value.at(-1));
export const nextRedo = computed(() => undone.value.at(-1));

export const newStep = (label: string, work?: AbortController): Step => ({
  label,
  reverse: { classes: new Map(), photos: new Map() },
  work,
});

function keepOldest<T>(kept: Map<string, T>, newer: Map<string, T>): void {
  for (const [id, value] of newer) if (!kept.has(id)) kept.set(id, value);
}

function applyWithin(step: Step, patch: Patch): Step {
  const before = project.peek();
  patchProject(patch);
  const reverse = difference(project.peek(), before);
  keepOldest(step.reverse.classes, reverse.classes);
  keepOldest(step.reverse.photos, reverse.photos);
  return step;
}

export function perform(step: Step, patch: Patch): void {
  if (!patch.classes?.size && !patch.photos?.size) return;
  batch(() => {
    applyWithin(step, patch);
    if (!done.peek().includes(step)) done.value = [...done.peek(), step].slice(-MAX_STEPS);
    undone.value = [];
  });
}

function travel(from: typeof done, to: typeof done): void {
  const step = from.peek().at(-1);
  if (!step) return;
  batch(() => {
    step.work?.abort();
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), applyWithin(newStep(step.label), step.reverse)];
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
    done.value = done.peek().filter((other) => other !== step);
  });
}

export function forgetHistory(): void {
  done.value = [];
  undone.value = [];
}
