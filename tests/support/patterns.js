// Photos whose classes can be learned, yet which differ enough to be distinct shots.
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
  const header = Buffer.alloc(54, 0);
  header.write("BM");
  const fields = { 2: 54 + pixels.length, 10: 54, 14: 40, 18: side, 22: side, 26: 1 | (24 << 16) };
  for (const [at, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(at));
  return Buffer.concat([header, pixels]);
}

/** `[path, bytes]` for `count` photos in a folder for each name. */
export const patternFolders = (names, count, { under = "", firstSeed = 0 } = {}) =>
  names.flatMap((name, look) =>
    Array.from({ length: count }, (_, index) => [
      `${under}${name}/${look}-${firstSeed + index}.bmp`,
      pattern(look, firstSeed + index),
    ]),
  );
