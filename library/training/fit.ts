// From labelled photos to an exported model, in one go, for the library and the command.
import type { FeatureKind, LabelSource, Report } from "../../pkg/whisker-vision.js";
import type { Bytes } from "../bytes.ts";
import { isRefusal } from "../errors.ts";
import { toOnnx } from "../export/onnx.ts";
import { type FeatureChoice, kindsOf } from "./choice.ts";
import { hasKinds, type TaskPhoto } from "./task.ts";
import { Trainer } from "./trainer.ts";

export interface LabelledPhoto extends TaskPhoto {
  readonly label: string;
  readonly labelSource?: LabelSource | undefined;
  readonly keptInTest?: boolean | undefined;
}

export interface FitOptions<Photo> {
  choice: FeatureChoice;
  /** The share of its sure answers, from 0 to 1, that the model is asked to get right. */
  accuracy?: number | undefined;
  /** Adds a further kind to these photos' `features`. `auto` calls it if it wants to try one. */
  addFeatures(kind: FeatureKind, photos: readonly Photo[]): Promise<void>;
  signal?: AbortSignal | undefined;
}

export interface Fit<Photo> {
  onnx: Bytes;
  /** It knows photos by their places in `photos`, and classes by theirs in `labels`. */
  report: Report;
  labels: string[];
  /** Those that were used: all but the held-out photos of classes with nothing to train on. */
  photos: Photo[];
  /** Why `auto` could not try a further network, if it wanted to. */
  warning?: string | undefined;
}

/** The photos must have distinct ids, their fingerprints, and the choice's first kind of features. */
export async function fit<Photo extends LabelledPhoto>(
  given: readonly Photo[],
  { choice, accuracy, addFeatures, signal }: FitOptions<Photo>,
): Promise<Fit<Photo>> {
  const labels = [...new Set(given.flatMap(({ label, heldOut }) => (heldOut ? [] : [label])))];
  const photos = given.filter(({ label }) => labels.includes(label));
  const labelling = {
    classes: labels,
    labels: photos.map(({ label, labelSource = "given", keptInTest = false }) => ({
      class: labels.indexOf(label),
      source: labelSource,
      keptInTest,
    })),
    accuracy,
  };
  const trainer = new Trainer();
  const train = (kinds: FeatureKind[]) => trainer.train({ kinds, photos, labelling }, { signal });
  const all = kindsOf(choice);
  const hasAll = photos.every(({ features }) => hasKinds(features, all));
  let warning: string | undefined;
  try {
    let { model, report } = await train(hasAll ? all : [all[0]]);
    if (!hasAll && report.roomToImprove) {
      try {
        for (const kind of all.slice(1)) await addFeatures(kind, photos);
        ({ model, report } = await train(all));
      } catch (error) {
        if (!isRefusal(error) || error.kind !== "MissingWeights") throw error;
        warning = `The model stays with the ${all[0]} features. ${error.message}`;
      }
    }
    const onnx = await toOnnx(model, labels, report.settings.kinds, signal);
    return { onnx, report, labels, photos, warning };
  } finally {
    trainer.end();
  }
}
