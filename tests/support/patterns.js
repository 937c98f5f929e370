// Photos whose classes can be learned, yet which differ enough not to be near-duplicates.
import { bmpOf } from "./archives.js";
import { randomFrom } from "./random.js";

const BLOCKS = 8;
const BLOCK = 4;

/** A BMP of coloured blocks: half of each comes from `look`, half from `seed`. Frames differ a little. */
export function pattern(look, seed, frame = 0) {
  const [shared, own, flicker] = [look + 1, (look + 1) * 1e6 + seed, -frame].map(randomFrom);
  const level = () => 120 * shared() + 120 * own() + 12 * flicker();
  const blocks = Array.from({ length: BLOCKS * BLOCKS * 3 }, level);
  const side = BLOCKS * BLOCK;
  const pixels = Buffer.alloc(side * side * 3).map((_, at) => {
    const [row, column] = [at / 3 / side, (at / 3) % side].map((place) =>
      Math.floor(place / BLOCK),
    );
    return blocks[(row * BLOCKS + column) * 3 + (at % 3)];
  });
  return bmpOf(side, pixels);
}

/** `[path, bytes]` for `count` photos in a folder for each name. */
export const patternFolders = (names, count, { under = "", firstSeed = 0 } = {}) =>
  names.flatMap((name, look) =>
    Array.from({ length: count }, (_, index) => [
      `${under}${name}/${look}-${firstSeed + index}.bmp`,
      pattern(look, firstSeed + index),
    ]),
  );
