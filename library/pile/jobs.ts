// What a worker does to guide the labelling of a pile.
import {
  type Calibration,
  type Estimate,
  type FeatureKind,
  forecast,
  leadOf,
  type Membership,
  PileMap,
  type SpotCheck,
  type Standing,
} from "../../pkg/whisker-vision.js";

let gathered: Float32Array[] = [];
let map: PileMap | undefined;

/** A photo's values of each kind, end to end. */
function joined(values: Float32Array[]): Float32Array {
  const all = new Float32Array(values.reduce((sum, { length }) => sum + length, 0));
  values.reduce((start, part) => {
    all.set(part, start);
    return start + part.length;
  }, 0);
  return all;
}

export const pileJobs = {
  addToMap(photos: Float32Array[][]): void {
    gathered.push(...photos.map(joined));
  },

  /** Maps the photos that were added, of which the unlabelled ones came first. */
  finishMap(kinds: readonly FeatureKind[], unlabelled: number): void {
    map?.free();
    map = new PileMap(kinds, gathered, unlabelled);
    gathered = [];
  },

  clustersOf: (photos: Float32Array[][]): Membership[] =>
    photos.map((values) => (map as PileMap).clusterOf(joined(values))),

  questions: (standings: Standing[], count: number): number[] => [
    ...(map as PileMap).questions(standings, count),
  ],

  leadsOf: (answers: number[][], calibration: Calibration, accepted: number): number[] =>
    answers.map((probabilities) => leadOf(Float32Array.from(probabilities), calibration, accepted)),

  forecast: (
    leads: Float32Array,
    total: number,
    checks: SpotCheck[],
    isUpset: boolean,
  ): Estimate | undefined => forecast(leads, total, checks, isUpset),
};
