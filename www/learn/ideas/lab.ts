// Runs in a worker of its own, so that the figures never disturb the run on the first screen.
import { expose } from "comlink";
import init, {
  type Activation,
  activate,
  Dataset,
  type Homework,
  type Loss,
  markHomework,
  pixelPlaces,
  Surface,
  Trainer,
  type TrainerSettings,
  traceBatch,
  traceGraph,
  traceNeuron,
} from "../../../pkg/whisker.js";
import { Engine } from "../engine.ts";
import type { SplitName } from "../types.ts";

export class Lab extends Engine {
  #surfaces: Partial<Record<Loss, Surface>> = {};

  override async load(file: Blob | undefined): Promise<void> {
    await super.load(file);
    for (const surface of Object.values(this.#surfaces)) surface.free();
    this.#surfaces = {};
  }

  get #photos(): Dataset {
    return this.set("pixels") as Dataset;
  }

  #surface(loss: Loss): Surface {
    this.#surfaces[loss] ??= new Surface(this.#photos, loss);
    return this.#surfaces[loss];
  }

  /** A whole run on pixels from zeros, or its first `until` iterations. */
  retrain(settings: TrainerSettings & { iterations: number }, until = settings.iterations) {
    this.begin("pixels", settings);
    this.trainer.train(until);
    return {
      iteration: until,
      history: this.trainer.history(),
      evaluation: this.trainer.evaluate(),
    };
  }

  /** The same, with the test accuracy that one more step would give. */
  stopAt(settings: TrainerSettings & { iterations: number }, until: number) {
    const stopped = this.retrain(settings, until);
    this.trainer.train(1);
    return { ...stopped, nextAccuracy: this.trainer.evaluate().testAccuracy };
  }

  /** The same with w and b, which the sliders have no use or time for. */
  model(settings: TrainerSettings & { iterations: number }) {
    return { ...this.retrain(settings), ...this.trainer.parameters() };
  }

  places(split: SplitName, photo: number, row: number, column: number) {
    return pixelPlaces(this.#photos, split, photo, row, column);
  }

  neuron(split: SplitName, photo: number, w: Float64Array, b: number) {
    return traceNeuron(this.#photos, split, photo, w, b);
  }

  graph(split: SplitName, photo: number, w: Float64Array, b: number, place: number, step: number) {
    return traceGraph(this.#photos, split, photo, w, b, place, step);
  }

  batch(w: Float64Array, b: number, place: number, step: number) {
    return traceBatch(this.#photos, w, b, place, step);
  }

  mark(homework: Homework, rate: number, iterations: number) {
    return markHomework(this.#photos, homework, rate, iterations);
  }

  activate(activations: Activation[], z: number[]) {
    return activations.map((activation) => activate(activation, z));
  }

  landscape(loss: Loss, side: number, reach: number) {
    const surface = this.#surface(loss);
    return { costs: surface.grid(side, reach), lowest: surface.lowest() };
  }

  descend(loss: Loss, w: number, b: number) {
    return this.#surface(loss).descendFrom(w, b);
  }
}

expose(new Lab({ init, Dataset, Trainer }));
