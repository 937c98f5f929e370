// The model's guess for each photo of the pile.
import { computed, effect, signal } from "@preact/signals";
import { ask } from "../../../library/training/ask.ts";
import { hasKinds } from "../../../library/training/task.ts";
import { submit } from "../../../library/workers/pool.ts";
import type { Answer } from "../../../pkg/whisker-vision.js";
import { cacheRevision, measured } from "../../project/feature-cache.ts";
import { keepUp } from "../../project/jobs.ts";
import { isLabelling, SAMPLE_SIZE, sample, toGuess } from "../../project/pile.ts";
import { classById, onClose, type Photo } from "../../project/store.ts";
import { answering, type Fitted, type Validated } from "../model/state.ts";
import { canTrain } from "../model/task.ts";
import { noteTrouble, trouble } from "./trouble.ts";

export interface Guess {
  /** The serial number of its model. The model itself would keep all its photos in memory. */
  readonly model: number;
  /** What the answer's numbers stand for. */
  readonly classIds: readonly string[];
  readonly answer: Answer;
  readonly classId: string;
  readonly probability: number;
  /** How far its class is ahead of the next. A draft model gives none. */
  readonly lead: number | undefined;
}

const serials = new WeakMap<Fitted, number>();
let lastSerial = 0;

const serial = computed(() => {
  const model = answering.value;
  if (model && !serials.has(model)) serials.set(model, ++lastSerial);
  return model && serials.get(model);
});

/** The newest for each photo id. One stays until the next model's replaces it. */
export const guesses = signal<ReadonlyMap<string, Guess>>(new Map());

/** A photo's newest guess, unless its class has gone. */
export function guessFor({ id }: Photo): Guess | undefined {
  const guess = guesses.value.get(id);
  return guess && classById.value.has(guess.classId) ? guess : undefined;
}

export const isCurrent = (guess: Guess | undefined): boolean =>
  !!guess && guess.model === serial.value;

/** How many callers are waiting for every guess. */
export const demands = signal(0);

/** Those that the model could guess and has not. Between questions, the sample is enough. */
const unguessed = computed(() => {
  void cacheRevision.value;
  const model = answering.value;
  if (!model) return [];
  const wanted = isLabelling.value && !demands.value ? sample.value : toGuess.value;
  return wanted.filter(
    (photo) => !isCurrent(guesses.value.get(photo.id)) && hasKinds(measured(photo), model.kinds),
  );
});

export const isGuessing = computed(() => unguessed.value.length > 0 && !trouble.value);

async function guessSome(signal: AbortSignal): Promise<void> {
  const [fitted, model] = [answering.peek() as Fitted | Validated, serial.peek() as number];
  const photos = unguessed.peek().slice(0, SAMPLE_SIZE);
  const answers = await ask(fitted, photos.map(measured), signal);
  const calibration = "report" in fitted && fitted.report.settings.calibration;
  const probabilities = answers.map((answer) => answer.probabilities);
  const taught = fitted.task.labelling.labels.filter((_, at) => !fitted.task.photos[at]?.heldOut);
  const accepted = taught.filter(({ source }) => source === "accepted").length / taught.length;
  const leads = calibration
    ? await submit({
        work: (remote) => remote.leadsOf(probabilities, calibration, accepted),
        urgent: true,
        signal,
      })
    : [];
  const { classIds } = fitted.task;
  const next = new Map(guesses.peek());
  for (const [at, answer] of answers.entries()) {
    const classId = classIds[answer.label] as string;
    const probability = answer.probabilities[answer.label] as number;
    const guess = { model, classIds, answer, classId, probability, lead: leads[at] };
    next.set((photos[at] as Photo).id, guess);
  }
  guesses.value = next;
}

// A newer model waits for the step under way, so that quick answers still get guesses.
const isUnderWay = signal(false);

keepUp(
  computed(() => isGuessing.value || isUnderWay.value),
  async (signal) => {
    isUnderWay.value = true;
    await guessSome(signal).finally(() => {
      isUnderWay.value = false;
    });
  },
  noteTrouble,
);

function forget(): void {
  guesses.value = new Map();
}

onClose(forget);
effect(() => void (canTrain.value || forget()));
