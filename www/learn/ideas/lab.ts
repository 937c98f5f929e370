// Runs in a worker of its own, so that the figures never disturb the run on the first screen.
import { expose } from "comlink";
import {
  type Activation,
  activate,
  type Loss,
  pixelPlaces,
  Surface,
  type TrainerSettings,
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

  #surface(loss: Loss): Surface {
    this.#surfaces[loss] ??= new Surface(this.set("pixels"), loss);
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

  /** The same with w and b, which the sliders have no use or time for. */
  model(settings: TrainerSettings & { iterations: number }) {
    return { ...this.retrain(settings), ...this.trainer.parameters() };
  }

  places(split: SplitName, photo: number, row: number, column: number) {
    return pixelPlaces(this.set("pixels"), split, photo, row, column);
  }

  neuron(split: SplitName, photo: number, w: Float64Array, b: number) {
    return traceNeuron(this.set("pixels"), split, photo, w, b);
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

expose(new Lab());
