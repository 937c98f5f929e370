// The photos that came without a class, and how they are being labelled.
import { computed, signal } from "@preact/signals";
import { importing } from "./import/state.ts";
import { onClose, type Photo, photos, pile } from "./store.ts";

/** Questions and the estimate go by this many of the pile, so that their cost does not grow with it. */
export const SAMPLE_SIZE = 1000;

/** Ids are hashes, so the lowest are a random sample, and the same one after a reload. */
export function randomSample(among: readonly Photo[], size: number): Photo[] {
  // Sorting all of a large pile after each edit would hold up the page.
  const bound = Math.min(0xffff, Math.ceil((0x10000 * 1.5 * size) / among.length));
  const low = among.filter(({ id }) => Number.parseInt(id.slice(0, 4), 16) <= bound);
  return (low.length >= size ? low : [...among])
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .slice(0, size);
}

export const sample = computed(() => randomSample(pile.value, SAMPLE_SIZE));

/** The photos that the model is to guess: the pile, and those that were given to it. */
export const toGuess = computed(() =>
  photos.value.filter(({ classId, pileFiles }) => !classId || pileFiles),
);

/** Some label is the answer to a question that was picked for its use. */
export const hasAsked = computed(() => photos.value.some((each) => each.labelSource === "asked"));

/** The user is answering questions. */
export const isLabelling = signal(false);

/** Studying and training wait for an import's last photo, unless someone is labelling meanwhile. */
export const waitsForImport = computed(() => importing.value && !isLabelling.value);

onClose(() => {
  isLabelling.value = false;
});
