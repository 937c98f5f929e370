// The library's public `train`.
import { useWeightsFolder } from "#photos/weights";
import { WhiskerError } from "../errors.ts";
import { cleanName } from "../import/names.ts";
import { badArgument, type PhotoInput, photoLater } from "../inputs.ts";
import { DEFAULT_CHOICE, FEATURE_CHOICES, type FeatureChoice } from "../training/choice.ts";
import { trainOnPhotos, type Unread } from "./from-photos.ts";
import { Model } from "./model.ts";
import type { TrainingProgress, TrainingReport } from "./report.ts";

export interface Example {
  photo: PhotoInput;
  /** The name of its class. A whole number becomes its digits. */
  label: string | number;
  /** Judge the model by this photo, and do not train on it. */
  heldOut?: boolean | undefined;
  /** What the report calls it. A `File` has a name already. */
  name?: string | undefined;
  /** The same for all frames of one recording, which the report then counts as one photo. */
  recording?: string | undefined;
}

export interface TrainOptions {
  features?: FeatureChoice | undefined;
  /** The share of its sure answers, from 0 to 1, that the model should get right. */
  accuracy?: number | undefined;
  /** A folder that `whisker-classifier weights` has filled: its address, or in Node its path. */
  weights?: string | URL | undefined;
  onProgress?: ((progress: TrainingProgress) => void) | undefined;
  /** Given this, training goes on past a photo that cannot be read. Otherwise it rejects. */
  onProblem?: ((error: Error & { kind: string }, index: number) => void) | undefined;
  signal?: AbortSignal | undefined;
}

function unreadOf(example: Example | undefined, index: number): Unread {
  const { photo, label, heldOut = false, name, recording } = example ?? ({} as Example);
  const isName = typeof label === "string" || Number.isSafeInteger(label);
  const className = isName && cleanName(String(label));
  if (!className)
    throw badArgument(
      `The label of example ${index} must be a name or a whole number, not “${String(label)}”.`,
    );
  const file = photo as Partial<File> | undefined;
  const path = String(name ?? (file?.webkitRelativePath || file?.name || ""));
  return {
    path,
    label: className,
    heldOut: Boolean(heldOut),
    recording,
    source: photoLater(photo),
  };
}

/** Trains a model on labelled photos, in workers, exactly as the page and the command do. */
export async function train(
  examples: Iterable<Example>,
  options: TrainOptions = {},
): Promise<{ model: Model; report: TrainingReport }> {
  const { features = DEFAULT_CHOICE, accuracy, weights, onProgress, signal } = options;
  signal?.throwIfAborted();
  if (typeof examples?.[Symbol.iterator] !== "function")
    throw badArgument("train takes a list of examples, each as { photo, label }.");
  if (!FEATURE_CHOICES.includes(features))
    throw badArgument(`features must be one of ${FEATURE_CHOICES.join(", ")}, not “${features}”.`);
  if (weights) useWeightsFolder(weights);

  const photos = Array.from(examples, unreadOf);
  const refuse: TrainOptions["onProblem"] = ({ kind, message }, index) => {
    const names = [`Example ${index}`, photos[index]?.path].filter(Boolean);
    throw new WhiskerError(kind, `${names.join(", ")}: ${message}`);
  };
  const onProblem = options.onProblem ?? refuse;
  const { onnx, report } = await trainOnPhotos(photos, {
    choice: features,
    accuracy,
    onProblem,
    onProgress,
    signal,
  });
  return { model: await Model.of(onnx, report.labels), report };
}
