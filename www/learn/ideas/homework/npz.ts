// A student's w and b, from a file that `np.savez` wrote.
import { BlobReader, Uint8ArrayWriter, ZipReader } from "@zip.js/zip.js/lib/zip-core-native.js";
import { count } from "../../../../library/text/format.ts";
import type { Homework } from "../../../../pkg/whisker.js";

/** w takes 98 kB. Anything far larger, such as a saved X, is not what is looked for. */
const MAX_ARRAY_BYTES = 1e6;
const HOW = 'Save them with np.savez("homework.npz", w=w, b=b).';

const READERS: Record<string, (view: DataView, at: number, isLittle: boolean) => number> = {
  f8: (view, at, isLittle) => view.getFloat64(at, isLittle),
  f4: (view, at, isLittle) => view.getFloat32(at, isLittle),
  // A b that was never updated is still Python's whole number 0.
  i8: (view, at, isLittle) => Number(view.getBigInt64(at, isLittle)),
  i4: (view, at, isLittle) => view.getInt32(at, isLittle),
};

/** The values of a `.npy` file, if they are numbers. Its header ends at its first line break. */
function valuesOf(npy: Uint8Array): number[] | undefined {
  const start = npy.indexOf(0x0a, 12) + 1;
  const header = new TextDecoder().decode(npy.subarray(0, start));
  const [, order, type = ""] = /'descr': '([<>])(\w\d)'/.exec(header) ?? [];
  const [read, size] = [READERS[type], Number(type[1])];
  if (!read) return undefined;
  const view = new DataView(npy.buffer, npy.byteOffset + start, npy.length - start);
  const length = Math.floor(view.byteLength / size);
  return Array.from({ length }, (_, at) => read(view, at * size, order === "<"));
}

async function arraysIn(file: Blob): Promise<Map<string, number[]>> {
  const arrays = new Map<string, number[]>();
  const zip = new ZipReader(new BlobReader(file), { useWebWorkers: false, checkSignature: true });
  for (const entry of await zip.getEntries()) {
    if (entry.directory || entry.uncompressedSize > MAX_ARRAY_BYTES) continue;
    const values = valuesOf(await entry.getData(new Uint8ArrayWriter()));
    if (values) arrays.set(entry.filename.replace(/\.npy$/, "").toLowerCase(), values);
  }
  return arrays;
}

/** `length` is the number of weights that the set needs. */
export async function readParameters(file: Blob, length: number): Promise<Homework> {
  const arrays = await arraysIn(file).catch(() => {
    throw new Error(`This is not an .npz file, or it is damaged. ${HOW}`);
  });
  // Without names, `np.savez` calls them arr_0 and arr_1.
  const find = (name: string, size: number) =>
    arrays.get(name) ?? [...arrays.values()].find((values) => values.length === size);
  const [w, b] = [find("w", length), find("b", 1)];
  if (!w || !b) throw new Error(`This file has no ${w ? "b" : "w"} that Whisker can read. ${HOW}`);
  if (w.length !== length)
    throw new Error(
      `Your w has ${count(w.length)} values, and should have ${count(length)}: one for each row of X. Check that X has one photo in each column.`,
    );
  if (b.length !== 1)
    throw new Error(
      `Your b has ${count(b.length)} values, and should be one number. Check that db sums over the photos.`,
    );
  if (![...w, ...b].every(Number.isFinite))
    throw new Error(
      "Your w or b holds NaN or infinity. That comes of dividing by a or 1 − a on the way back. Use dZ = A − Y, which needs no division.",
    );
  return { parameters: { w, b: b[0] ?? 0 } };
}
