// An experiment's settings, and their form in an address: `#learn?data=course&rate=0.01`.
import type { LearnFeatures, SplitName } from "./types.ts";

export const MAX_ITERATIONS = 100_000;
export const MAX_PINS = 5;
/** The ideas' figures always train this long. */
export const IDEA_ITERATIONS = 2000;
export const SURFACE_REACH = 8;
export const RATE_RANGE = [0.00001, 1] as const;
export const MAX_L2 = 1000;

export interface Pin {
  rate: number;
  iterations: number;
}

export interface Experiment {
  rate: number;
  iterations: number;
  features: LearnFeatures;
  /** The chosen photo, and a pixel of it. */
  split: SplitName;
  photo: number;
  row: number;
  column: number;
  /** What the sigmoid is compared with. */
  activation: "tanh" | "relu" | "leakyRelu" | "softmax";
  /** Where the descents on the cost surfaces start. */
  w: number;
  b: number;
  /** The learning-rate figure. */
  slider: number;
  length: number;
  pins: Pin[];
  /** The overfitting figure. 0 photos means all of them. */
  l2: number;
  photos: number;
  stop: number;
}

export const DEFAULTS: Experiment = {
  rate: 0.005,
  iterations: 2000,
  features: "pixels",
  split: "train",
  photo: 24,
  row: 32,
  column: 32,
  activation: "tanh",
  w: -6,
  b: 6,
  slider: 0.005,
  length: IDEA_ITERATIONS,
  pins: [],
  l2: 0,
  photos: 0,
  stop: IDEA_ITERATIONS,
};

type Reader<T> = (text: string) => T | undefined;

const between =
  (low: number, high: number, step?: "whole"): Reader<number> =>
  (text) => {
    const value = /^-?[\d.]+(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
    return value >= low && value <= high && (!step || Number.isInteger(value)) ? value : undefined;
  };

const oneOf =
  <T extends string>(...choices: T[]): Reader<T> =>
  (text) =>
    choices.find((choice) => choice === text);

const readRate = between(...RATE_RANGE);
const readLength = between(1, IDEA_ITERATIONS, "whole");

function readPins(text: string): Pin[] | undefined {
  const pins = text.split("_").map((pin) => {
    const [rate = "", iterations = "", ...rest] = pin.split("x");
    return { rate: rest.length ? undefined : readRate(rate), iterations: readLength(iterations) };
  });
  const isWhole = (pin: (typeof pins)[number]): pin is Pin => !!pin.rate && !!pin.iterations;
  return pins.length <= MAX_PINS && pins.every(isWhole) ? pins : undefined;
}

export const READERS: { [Key in keyof Experiment]: Reader<Experiment[Key]> } = {
  rate: between(Number.MIN_VALUE, Number.MAX_VALUE),
  iterations: between(1, MAX_ITERATIONS, "whole"),
  features: oneOf("pixels", "fast"),
  split: oneOf("train", "test"),
  photo: between(0, 1e6, "whole"),
  row: between(0, 63, "whole"),
  column: between(0, 63, "whole"),
  activation: oneOf("tanh", "relu", "leakyRelu", "softmax"),
  w: between(-SURFACE_REACH, SURFACE_REACH),
  b: between(-SURFACE_REACH, SURFACE_REACH),
  slider: readRate,
  length: readLength,
  pins: readPins,
  l2: between(0, MAX_L2),
  photos: between(0, 1e6, "whole"),
  stop: between(0, IDEA_ITERATIONS, "whole"),
};

const KEYS = Object.keys(READERS) as (keyof Experiment)[];

const write = (value: Experiment[keyof Experiment]): string =>
  Array.isArray(value) ? value.map((pin) => `${pin.rate}x${pin.iterations}`).join("_") : `${value}`;

/** The part of an address after `#learn?`. It holds the data set and what is not a default. */
export function writeLink(experiment: Experiment, data: string): string {
  const changed = KEYS.filter((key) => write(experiment[key]) !== write(DEFAULTS[key]));
  const pairs = changed.map((key) => [key, write(experiment[key])]);
  return new URLSearchParams([["data", data], ...pairs]).toString();
}

export interface Link {
  experiment: Experiment;
  data?: string;
  /** The first part that made no sense. The experiment is then the default one. */
  malformed?: string;
}

export function readLink(query: string): Link {
  const link: Link = { experiment: { ...DEFAULTS } };
  const seen = new Set<string>();
  for (const [name, text] of new URLSearchParams(query)) {
    const key = KEYS.find((known) => known === name);
    const isData = name === "data" && /^(course|drawn|[0-9a-f]{8})$/.test(text);
    const value = key && READERS[key](text);
    if (seen.has(name) || (!isData && value === undefined)) {
      return { experiment: { ...DEFAULTS }, malformed: `${name}=${text}`.slice(0, 60) };
    }
    seen.add(name);
    if (key) Object.assign(link.experiment, { [key]: value });
    else link.data = text;
  }
  return link;
}
