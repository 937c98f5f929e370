// Runs in a worker: holds a data set and one trainer, and calls `train` in chunks.
import course from "../../data/course.json" with { type: "json" };
import type { Dataset, Trainer, TrainerSettings } from "../../pkg/whisker-trainer.js";
import { type LearnFeatures, type LessonData, SIDE, type Snapshot } from "./types.ts";

/** A chunk ends after this long, so that the plot moves and a pause is prompt. */
const CHUNK_MS = 40;

/** The first screen's small wasm module, or the whole lesson's. */
interface Module {
  init(): Promise<unknown>;
  Dataset: Pick<typeof Dataset, "fromBytes" | "drawn">;
  Trainer: typeof Trainer;
}

export class Engine {
  #sets: { pixels?: Dataset; fast?: Dataset } = {};
  #run: { trainer: Trainer; features: LearnFeatures; settings: TrainerSettings } | undefined;
  readonly #module: Module;
  readonly #started: Promise<unknown>;

  constructor(module: Module) {
    this.#module = module;
    // It loads while the photos do. Reporting a failure ends the `Connection`, which says why.
    this.#started = new Promise((resolve) => module.init().then(resolve, reportError));
  }

  /** Opens a converted set, or draws one. If that fails, the set in use stays. */
  async load(file: Blob | undefined): Promise<void> {
    await this.#started;
    const { Dataset } = this.#module;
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
  protected begin(features: LearnFeatures, settings: TrainerSettings): void {
    if (this.#run?.features === features) {
      this.#run.trainer.restart(settings);
      this.#run.settings = settings;
      return;
    }
    const trainer = new this.#module.Trainer(this.set(features), settings);
    this.#run?.trainer.free();
    this.#run = { trainer, features, settings };
  }

  /** A whole run's w and b. The run in progress is left alone. */
  fit(features: LearnFeatures, settings: TrainerSettings & { iterations: number }) {
    const trainer = new this.#module.Trainer(this.set(features), settings);
    try {
      trainer.train(settings.iterations);
      return trainer.parameters();
    } finally {
      trainer.free();
    }
  }

  /** Takes this run toward iteration `target`, for one chunk's time at most. */
  advance(features: LearnFeatures, settings: TrainerSettings, target: number): Snapshot {
    const run = this.#run;
    const isSame =
      run?.features === features && JSON.stringify(run.settings) === JSON.stringify(settings);
    if (!isSame || run.trainer.train(0).iteration > target) this.begin(features, settings);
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
