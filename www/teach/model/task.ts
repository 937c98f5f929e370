// What there is to train on, derived from the open project.
import { computed } from "@preact/signals";
import { features } from "../../project/features.ts";
import { classes, type FeatureKind, kind, photos, projectId } from "../../project/store.ts";

/** One training job. Rust knows photos and classes by their places in these lists. */
export interface Task {
  readonly projectId: string;
  readonly kind: FeatureKind;
  readonly classIds: readonly string[];
  /** The training photos, then the held-out ones. */
  readonly photoIds: readonly string[];
  readonly training: number;
  readonly labels: readonly number[];
  readonly vectors: readonly Float32Array[];
}

/** How many photos each class has to train on, by class id. */
export const trainingCounts = computed(() => {
  const counts = new Map<string, number>();
  for (const { classId, heldOut } of photos.value) {
    if (classId && !heldOut) counts.set(classId, (counts.get(classId) ?? 0) + 1);
  }
  return counts;
});

export const taughtClasses = computed(() =>
  classes.value.filter(({ id }) => trainingCounts.value.has(id)),
);

export const canTrain = computed(() => taughtClasses.value.length >= 2);

const sameItems = <T>(a: readonly T[], b: readonly T[]) =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** True if two tasks differ in their labels at most. */
export const samePhotos = (a: Task, b: Task): boolean =>
  a.kind === b.kind && a.training === b.training && sameItems(a.vectors, b.vectors);

export const sameClasses = (a: Task, b: Task): boolean => sameItems(a.classIds, b.classIds);

const sameTask = (a: Task, b: Task) =>
  samePhotos(a, b) && sameItems(a.labels, b.labels) && sameClasses(a, b);

let latest: Task | undefined;

/** Stays the very same object through changes that training cannot see, such as a new name. */
export const task = computed<Task | undefined>(() => {
  const vectors = canTrain.value && features.value;
  if (!vectors) return undefined;
  const classIds = taughtClasses.value.map(({ id }) => id);
  const labelOf = new Map<string | undefined, number>(classIds.map((id, label) => [id, label]));
  const used = photos.value
    .filter(({ classId }) => labelOf.has(classId))
    .sort((a, b) => Number(a.heldOut) - Number(b.heldOut) || (a.id < b.id ? -1 : 1));
  const next: Task = {
    projectId: projectId.value,
    kind: kind.value,
    classIds,
    photoIds: used.map(({ id }) => id),
    training: used.filter(({ heldOut }) => !heldOut).length,
    labels: used.map(({ classId }) => labelOf.get(classId) as number),
    vectors: used.map(({ id }) => vectors.get(id) as Float32Array),
  };
  if (latest?.projectId !== next.projectId || !sameTask(latest, next)) latest = next;
  return latest;
});
