// Which of a class's photos the lesson learns from, and which it is tested on.

/** Of each class. With more, the figures could not retrain as they are dragged. */
export const MOST = { train: 240, test: 60 };
const TEST_SHARE = MOST.test / (MOST.train + MOST.test);

interface Photo {
  heldOut: boolean;
  recording?: string;
}

const spread = <T>(items: T[], most: number): T[] =>
  items.length <= most
    ? items
    : Array.from({ length: most }, (_, at) => items[Math.floor((at * items.length) / most)] as T);

const hasOwnTest = (photos: Photo[]) => new Set(photos.map(({ heldOut }) => heldOut)).size === 2;

/** The photos that are worth reading, taken evenly from all. */
export function shortlist<T extends Photo>(photos: T[]): T[] {
  if (!hasOwnTest(photos)) return spread(photos, MOST.train + MOST.test);
  const { train, test } = split(photos);
  return [...spread(train, MOST.train), ...spread(test, MOST.test)];
}

/**
 * Held-out photos are the test, or else the last fifth. Neighbours are often near copies, so taking
 * every fifth would test on what it has learnt. For that reason too, a recording is kept whole if it can be.
 */
export function split<T extends Photo>(photos: T[]): { train: T[]; test: T[] } {
  if (hasOwnTest(photos)) {
    const where = (heldOut: boolean) => photos.filter((photo) => photo.heldOut === heldOut);
    return { train: where(false), test: where(true) };
  }
  const ideal = photos.length - Math.max(1, Math.round(photos.length * TEST_SHARE));
  const [cut = ideal] = [...photos.keys()]
    .filter((at) => at >= photos.length / 2)
    .filter((at) => !photos[at]?.recording || photos[at].recording !== photos[at - 1]?.recording)
    .sort((a, b) => Math.abs(a - ideal) - Math.abs(b - ideal));
  return { train: photos.slice(0, cut), test: photos.slice(cut) };
}

/** Mixes two classes evenly, so that the first so many photos have their share of each. */
export function mix<T>(classes: T[][]): { photo: T; label: number }[] {
  return classes
    .flatMap((photos, label) =>
      photos.map((photo, at) => ({ photo, label, place: at / photos.length })),
    )
    .sort((a, b) => a.place - b.place || b.label - a.label);
}
