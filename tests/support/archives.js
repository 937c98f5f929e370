// Photos, folders and zips for tests, made without the code under test.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { crc32, deflateRawSync } from "node:zlib";

/** Little-endian fields: `packed([4, 1], [2, 7])`. */
function packed(...fields) {
  return Buffer.concat(
    fields.map(([size, value]) => {
      const bytes = Buffer.alloc(size);
      bytes.writeUIntLE(value, 0, size);
      return bytes;
    }),
  );
}
const u16 = (...values) => packed(...values.map((value) => [2, value]));
const u32 = (...values) => packed(...values.map((value) => [4, value]));

/** A square BMP of these 24-bit pixels. `side` is a multiple of four, so rows need no padding. */
export function bmpOf(side, pixels) {
  const header = [u32(54 + pixels.length, 0, 54, 40, side, side), u16(1, 24), Buffer.alloc(24)];
  return Buffer.concat([Buffer.from("BM"), ...header, pixels]);
}

/** A small BMP. `look` sets its colour and `seed` its blotches. */
export function picture(look, seed, side = 16) {
  let state = (look * 1_000_003 + seed * 7919 + 1) % 2_147_483_647;
  const noise = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state % 64;
  };
  const colour = [0, 1, 2].map((channel) => (Math.floor((look + 1) / 3 ** channel) % 3) * 95);
  const pixels = Buffer.alloc(side * side * 3).map((_, at) => colour[at % 3] + noise());
  return bmpOf(side, pixels);
}

/** `[path, bytes]` for each of `count` photos in each class folder. */
export const classFolders = (names, count, { under = "", firstSeed = 0 } = {}) =>
  names.flatMap((name, look) =>
    Array.from({ length: count }, (_, index) => [
      `${under}${name}/${index}.bmp`,
      picture(look, firstSeed + index),
    ]),
  );

/**
 * A zip of `[name, content, overrides]`. A name given as bytes is written as it is, without the
 * UTF-8 flag. `overrides` can misstate `flags`, `method`, `size` or `crc`.
 */
export function zipOf(files) {
  const [body, directory] = [[], []];
  let offset = 0;
  for (const [path, content, overrides] of files) {
    const [name, bytes] = [Buffer.from(path), Buffer.from(content)];
    const utf8 = typeof path === "string" ? 0x800 : 0;
    const stated = { flags: utf8, method: 8, size: bytes.length, crc: crc32(bytes), ...overrides };
    const data = stated.method === 8 ? deflateRawSync(bytes) : bytes;
    const shared = Buffer.concat([
      u16(20, stated.flags, stated.method, 0, 33),
      u32(stated.crc, data.length, stated.size),
      u16(name.length, 0),
    ]);
    body.push(u32(0x04034b50), shared, name, data);
    directory.push(u32(0x02014b50), u16(20), shared, u16(0, 0, 0), u32(0, offset), name);
    offset += 30 + name.length + data.length;
  }
  const listing = Buffer.concat(directory);
  const count = files.length % 65_536;
  const end = [u32(0x06054b50), u16(0, 0, count, count), u32(listing.length, offset), u16(0)];
  return Buffer.concat([Buffer.concat(body), listing, ...end]);
}

/** A Teachable Machine project. */
export const teachableMachine = (names, count, manifest = {}) =>
  zipOf([
    ...names.flatMap((name, look) =>
      Array.from({ length: count }, (_, at) => [`${name}-!-${at}.jpg`, picture(look, at)]),
    ),
    ["manifest.json", JSON.stringify({ type: "image", version: "2.4.7", ...manifest })],
  ]);

const scratch = mkdtempSync(join(tmpdir(), "whisker-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const newFolder = () => mkdtempSync(join(scratch, "files-"));

/** Writes `[path, content]` pairs into a new folder and gives its path. */
export function folderOf(files) {
  const root = newFolder();
  for (const [path, content] of files) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export const fileOf = (name, content) => join(folderOf([[name, content]]), name);

export const HDF5_SIGNATURE = Buffer.from("\x89HDF\r\n\x1a\n", "latin1");
