// Runs in a worker: holds a data set and one trainer, and calls `train` in chunks.
import course from "../../data/course.json" with { type: "json" };
import init, { Dataset, Trainer, type TrainerSettings } from "../../pkg/whisker.js";
import type { LearnFeatures, LessonData, Snapshot } from "./types.ts";

/** A chunk ends after this long, so that the plot moves and a pause is prompt. */
const CHUNK_MS = 40;
/** The photos that users drop are shrunk to this, so the lesson's must be too. */
const SIDE = 64;

/** It loads while the photos do. Reporting a failure ends the worker's `Connection`, which says why. */
const started = new Promise((resolve) => init().then(resolve, reportError));

export class Engine {
  #sets: { pixels?: Dataset; fast?: Dataset } = {};
  #run: { trainer: Trainer; features: LearnFeatures } | undefined;

  /** Opens a converted set, or draws one. If that fails, the set in use stays. */
  async load(file: Blob | undefined): Promise<void> {
    await started;
    const set = file ? Dataset.fromBytes(await file.arrayBuffer()) : Dataset.drawn();
    const shape = set.photoShape;
    if (shape[0] !== SIDE || shape[1] !== SIDE) {
      set.free();
      throw new Error(
        `The lesson needs photos of ${SIDE} × ${SIDE}, and these are ${shape[1]} × ${shape[0]}. Teach takes any size.`,
      );
    }
    for (const old of [this.#run?.trainer, ...Object.values(this.#sets)]) old?.free();
    this.#sets = { pixels: set };
    this.#run = undefined;
  }

  /** Loads a set, and gives the page what it shows of it. */
  async open(file: Blob | undefined): Promise<LessonData> {
    await this.load(file);
    const set = this.set("pixels");
    const fingerprint = set.fingerprint();
    return {
      id: file ? (fingerprint === course.fingerprint ? "course" : fingerprint) : "drawn",
      file,
      classes: set.classes,
      shape: set.photoShape,
      train: { pixels: set.pixels("train"), labels: set.labels("train") },
      test: { pixels: set.pixels("test"), labels: set.labels("test") },
    };
  }

  protected set(features: LearnFeatures): Dataset {
    const set = this.#sets[features];
    if (!set) throw new Error("The photos are not ready yet.");
    return set;
  }

  protected get trainer(): Trainer {
    if (!this.#run) throw new Error("No run has begun.");
    return this.#run.trainer;
  }

  useFeatures(train: Float32Array, test: Float32Array): void {
    const set = this.set("pixels").withFeatures(train, test);
    this.#sets.fast?.free();
    this.#sets.fast = set;
  }

  /** Starts a run from zeros. */
  begin(features: LearnFeatures, settings: TrainerSettings): void {
    if (this.#run?.features === features) {
      this.#run.trainer.restart(settings);
      return;
    }
    const trainer = new Trainer(this.set(features), settings);
    this.#run?.trainer.free();
    this.#run = { trainer, features };
  }

  /** Trains toward iteration `target`, for one chunk's time at most. */
  advance(target: number): Snapshot {
    const { trainer } = this;
    const deadline = performance.now() + CHUNK_MS;
    let progress = trainer.train(0);
    for (let steps = 1; progress.iteration < target; steps *= 2) {
      progress = trainer.train(Math.min(steps, target - progress.iteration));
      if (performance.now() > deadline) break;
    }
    const [history, evaluation] = [trainer.history(), trainer.evaluate()];
    return { ...progress, history, evaluation, ...trainer.parameters() };
  }

  /** Answers after `ms`. The page's own timers all but stop in a hidden tab; a worker's go on. */
  rest(ms: number): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, ms));
  }
}
