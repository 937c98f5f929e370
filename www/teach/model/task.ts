// What there is to train on, derived from the open project.
import { computed } from "@preact/signals";
import { type FeatureChoice, kindsOf } from "../../../library/training/choice.ts";
import {
  hasKinds,
  sameItems,
  samePhoto,
  type TrainingTask,
} from "../../../library/training/task.ts";
import type { Label } from "../../../pkg/whisker-vision.js";
import { cacheRevision, measured } from "../../project/feature-cache.ts";
import { lacks } from "../../project/measure.ts";
import { hasAsked, toGuess } from "../../project/pile.ts";
import {
  classes,
  featureChoice,
  type Photo,
  photos,
  projectId,
  wantedAccuracy,
} from "../../project/store.ts";
import { pause } from "./pause.ts";

/** One training job. Its classes go by their ids, so that a new name needs no new model. */
export interface Task extends TrainingTask {
  readonly projectId: string;
  readonly choice: FeatureChoice;
  readonly classIds: readonly string[];
  readonly photoIds: readonly string[];
  /** Each photo's place in `classIds`. */
  readonly labels: readonly number[];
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

/** The photos that train or test the model. */
export const taskPhotos = computed(() =>
  photos.value
    .filter(({ classId }) => classId && trainingCounts.value.has(classId))
    .sort((a, b) => (a.id < b.id ? -1 : 1)),
);

const sameLabel = (a: Label, b: Label) =>
  a.class === b.class && a.source === b.source && a.keptInTest === b.keptInTest;

/** True if two tasks differ at most in how many kinds of features they have. */
export const sameLabelledPhotos = (a: Task, b: Task): boolean =>
  a.projectId === b.projectId &&
  a.choice === b.choice &&
  a.labelling.accuracy === b.labelling.accuracy &&
  sameItems(a.classIds, b.classIds) &&
  sameItems(a.photos, b.photos, samePhoto) &&
  sameItems(a.labelling.labels, b.labelling.labels, sameLabel);

let latest: Task | undefined;

/** Stays the very same object through changes that training cannot see, such as a new name. */
export const task = computed<Task | undefined>(() => {
  void cacheRevision.value;
  const [used, choice] = [taskPhotos.value, featureChoice.value];
  const all = kindsOf(choice);
  if (!canTrain.value || used.some((photo) => lacks(photo, all[0]))) return undefined;
  const classIds = taughtClasses.value.map(({ id }) => id);
  const labelOf = new Map<string | undefined, number>(classIds.map((id, label) => [id, label]));
  const labels = used.map(({ classId, labelSource = "given", keptInTest = false }) => ({
    class: labelOf.get(classId) as number,
    source: labelSource,
    keptInTest,
  }));
  const hasAll = (photo: Photo) => hasKinds(measured(photo), all);
  // One model guesses the whole pile. While someone labels it, or if its study was stopped, that
  // model does without features which some of it lacks.
  const waitsForPile = (hasAsked.value || !!pause.value) && !toGuess.value.every(hasAll);
  const next: Task = {
    projectId: projectId.value,
    choice,
    kinds: used.every(hasAll) && !waitsForPile ? all : [all[0]],
    photos: used.map(({ id, path, recording, heldOut, copy }) => {
      const features = measured({ copy });
      const fingerprint = features.fingerprint as Uint8Array;
      return { id, path, recording, heldOut, features, fingerprint };
    }),
    labelling: { classes: classIds, labels, accuracy: wantedAccuracy.value },
    classIds,
    photoIds: used.map(({ id }) => id),
    labels: labels.map((label) => label.class),
  };
  if (!latest || !sameLabelledPhotos(latest, next) || !sameItems(latest.kinds, next.kinds))
    latest = next;
  return latest;
});
