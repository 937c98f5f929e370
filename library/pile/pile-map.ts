import type { FeatureKind, Membership, Standing } from "../../pkg/whisker-vision.js";
import { type Features, inChunks, valuesOf } from "../training/task.ts";
import { VisionConnection } from "../workers/wasm.ts";

/** Which photos of a pile are alike. It has a worker of its own, so no question waits for a training. */
export class PileMap {
  readonly kinds: readonly FeatureKind[];
  readonly #worker = new VisionConnection();

  constructor(kinds: readonly FeatureKind[]) {
    this.kinds = kinds;
  }

  /** Call it once. The photos' places on the map are those in the two lists, joined. */
  async draw(unlabelled: readonly Features[], labelled: readonly Features[]): Promise<void> {
    for (const chunk of inChunks([...unlabelled, ...labelled])) {
      await this.#worker.call((remote) => remote.addToMap(this.#values(chunk)));
    }
    await this.#worker.call((remote) => remote.finishMap(this.kinds, unlabelled.length));
  }

  /** The cluster of each photo, on the map or not. */
  async clustersOf(photos: readonly Features[]): Promise<Membership[]> {
    const found: Membership[] = [];
    for (const chunk of inChunks(photos)) {
      found.push(...(await this.#worker.call((remote) => remote.clustersOf(this.#values(chunk)))));
    }
    return found;
  }

  /** The places of the photos to ask about, in order. */
  questions(standings: Standing[], count: number): Promise<number[]> {
    return this.#worker.call((remote) => remote.questions(standings, count));
  }

  end(): void {
    this.#worker.end();
  }

  #values(photos: readonly Features[]): Float32Array[][] {
    return photos.map((features) => valuesOf(features, this.kinds));
  }
}
