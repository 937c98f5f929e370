// An experiment's settings, and their form in an address: `#learn?data=course&rate=0.01`.
import * as v from "valibot";

export const MAX_ITERATIONS = 100_000;
export const MAX_PINS = 5;
/** The ideas' figures always train this long. */
export const IDEA_ITERATIONS = 2000;
export const SURFACE_REACH = 8;
export const RATE_RANGE = [0.00001, 1] as const;
export const NUDGE_RANGE = [0.000001, 1] as const;
export const MAX_L2 = 1000;

const between = (low: number, high: number) =>
  v.pipe(
    v.string(),
    v.regex(/^-?[\d.]+(e[+-]?\d+)?$/i),
    v.transform(Number),
    v.minValue(low),
    v.maxValue(high),
  );

const whole = (low: number, high: number) => v.pipe(between(low, high), v.integer());

const PIN = v.pipe(
  v.string(),
  v.transform((text) => text.split("x")),
  v.strictTuple([between(...RATE_RANGE), whole(1, IDEA_ITERATIONS)]),
  v.transform(([rate, iterations]) => ({ rate, iterations })),
);

const SCHEMAS = {
  rate: between(Number.MIN_VALUE, Number.MAX_VALUE),
  iterations: whole(1, MAX_ITERATIONS),
  features: v.picklist(["pixels", "fast"]),
  /** The chosen photo, and a pixel of it. */
  split: v.picklist(["train", "test"]),
  photo: whole(0, 1e6),
  row: whole(0, 63),
  column: whole(0, 63),
  /** What the sigmoid is compared with. */
  activation: v.picklist(["tanh", "relu", "leakyRelu", "softmax"]),
  /** Where the descents on the cost surfaces start. */
  w: between(-SURFACE_REACH, SURFACE_REACH),
  b: between(-SURFACE_REACH, SURFACE_REACH),
  /** The learning-rate figure. */
  slider: between(...RATE_RANGE),
  length: whole(1, IDEA_ITERATIONS),
  pins: v.pipe(
    v.string(),
    v.transform((text) => text.split("_")),
    v.maxLength(MAX_PINS),
    v.array(PIN),
  ),
  /** The overfitting figure. 0 photos means all of them. */
  l2: between(0, MAX_L2),
  photos: whole(0, 1e6),
  stop: whole(0, IDEA_ITERATIONS),
  /** The gradient figures: which weight, and what is added to it. */
  weight: whole(0, 64 * 64 * 3 - 1),
  nudge: between(...NUDGE_RANGE),
};

const DATA = v.pipe(v.string(), v.regex(/^(course|drawn|[0-9a-f]{8})$/));

export type Pin = v.InferOutput<typeof PIN>;
export type Experiment = { [Key in keyof typeof SCHEMAS]: v.InferOutput<(typeof SCHEMAS)[Key]> };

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
  weight: 6240,
  nudge: 0.0001,
};

const KEYS = Object.keys(SCHEMAS) as (keyof Experiment)[];

/** The setting that `text` stands for, if it is an allowed one. */
export function readSetting<Key extends keyof Experiment>(key: Key, text: string) {
  const { success, output } = v.safeParse(SCHEMAS[key], text);
  return success ? (output as Experiment[Key]) : undefined;
}

const write = (value: Experiment[keyof Experiment]): string =>
  Array.isArray(value) ? value.map((pin) => `${pin.rate}x${pin.iterations}`).join("_") : `${value}`;

export const changedKeys = (experiment: Experiment, from = DEFAULTS) =>
  KEYS.filter((key) => write(experiment[key]) !== write(from[key]));

/** The part of an address after `#learn?`. It holds the data set and what is not a default. */
export function writeLink(experiment: Experiment, data: string): string {
  const pairs = changedKeys(experiment).map((key) => [key, write(experiment[key])]);
  return new URLSearchParams([["data", data], ...pairs]).toString();
}

export interface Link {
  experiment: Experiment;
  data?: string;
  /** The parts that made no sense, and were left out. */
  unread: string[];
}

/** What mail and social sites add to a link. */
const TRACKING = /^(utm_\w+|mc_\w+|\w+clid|igsh\w*|ref|si)$/;
/** What sticks to a link that ends a sentence. */
const PUNCTUATION = /([.,;:!?)\]>'"”’]|%22|%3E)+$/;

export function readLink(query: string): Link {
  const link: Link = { experiment: { ...DEFAULTS }, unread: [] };
  const seen = new Set<string>();
  const parts = new URLSearchParams(query.replace(PUNCTUATION, "").replaceAll(/&amp;|\?/g, "&"));
  for (const [name, text] of parts) {
    const key = seen.has(name) ? undefined : KEYS.find((known) => known === name);
    const value = key && readSetting(key, text);
    if (key && value !== undefined) Object.assign(link.experiment, { [key]: value });
    else if (name === "data" && !link.data && v.is(DATA, text)) link.data = text;
    else if (!TRACKING.test(name)) link.unread.push(`${name}=${text}`.slice(0, 60));
    seen.add(name);
  }
  return link;
}
