// Whole files through the wasm module, the crate and the Python snippet, against Pillow.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import fc from "fast-check";
import { readPhoto, readSeen } from "../../library/photos/read.ts";
import init, { Picture, StoredCopy } from "../../pkg/whisker-vision.js";
import { ensurePython } from "../../scripts/setup/python.ts";
import { newFolder } from "../support/archives.js";
import { whisker } from "../support/command.js";
import { needs, shared } from "../support/data.js";
import { drawPhotos, meanDifference, weightsFile } from "../support/photos.js";

const { memory } = await init({ module_or_path: readFileSync("pkg/whisker-vision_bg.wasm") });
const { path, expected, tolerance } = await drawPhotos();
const heif = Object.keys(expected).filter((name) => /\.(hei[cf]|avif)$/i.test(name));
const inRust = Object.keys(expected).filter((name) => !heif.includes(name));
const ordinary = inRust.filter((name) => !/megapixels|panorama/.test(name));

function squareOf(file, side = 64) {
  const picture = Picture.decode(file);
  const square = picture.square(side);
  picture.free();
  return square;
}

function outcomeOf(work) {
  try {
    return work();
  } catch (error) {
    if (error.name !== "WhiskerError") throw error;
    return error;
  }
}

function assertLookRight(names, see) {
  const wrong = names.flatMap((name, index) => {
    const seen = outcomeOf(() => see(name, index));
    const difference = seen.message ?? meanDifference(seen, expected[name]);
    return difference <= tolerance(name) ? [] : `${name}: ${difference}`;
  });
  assert.deepEqual(wrong, []);
}

test("every format, orientation, profile and shape looks as it does in Pillow, in little memory", () => {
  assertLookRight(inRust, (name) => squareOf(readFileSync(path(name))));
  assert.ok(memory.buffer.byteLength < 150e6, `${memory.buffer.byteLength} bytes`);
});

test("HEIC and AVIF look as they do in Pillow in Node, as files and as stored copies", async () => {
  const file = (name) => new Uint8Array(readFileSync(path(name)));
  const direct = await Promise.all(heif.map((name) => readSeen(file(name), "pixels")));
  assertLookRight(heif, (_, index) => direct[index].rgb);

  const names = ["turned.heic", "clear.heic", "turned-5.avif", "profile.avif"];
  const options = { features: ["pixels"], seen: true, copy: true };
  const copies = await Promise.all(names.map((name) => readPhoto(file(name), options)));
  assertLookRight(names, (_, index) => copies[index].seen.pixels.rgb);

  for (const name of ["plain.heic", "plain.avif"]) {
    const zeroed = file(name).fill(0, readFileSync(path(name)).indexOf("mdat") + 4);
    await assert.rejects(readSeen(zeroed, "pixels"), { kind: "Damaged" });
  }
});

test("a bad file gets its own reason", () => {
  const file = (name) => readFileSync(path(name));
  const cut = ["progressive.jpg", "lzw.tiff", "plain.avif", "plain.heic"]
    .concat(inRust.filter((name) => name.startsWith("plain.")))
    .map((name) => [name, file(name).subarray(0, file(name).length * 0.8), "Damaged"]);
  const cases = [
    ["empty", Buffer.from(""), "Empty"],
    ["text", Buffer.from("BMW service notes, which are not a photo at all"), "NotAPhoto"],
    ["SVG", Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'), "NotAPhoto"],
    ...["208-megapixels.png", "too-wide.jpg"].map((name) => [name, file(name), "TooLarge"]),
    ...["lab.tiff", "thumbnail-only.dng"].map((name) => [name, file(name), "Unsupported"]),
    ...cut,
  ];
  assert.deepEqual(
    cases.map(([name, bytes]) => [name, outcomeOf(() => squareOf(bytes)).kind]),
    cases.map(([name, , kind]) => [name, kind]),
  );
  assert.throws(() => squareOf(file("208-megapixels.png")), /16000×13000.*200 megapixels/);
});

test("a cut or altered file is read or refused, and never crashes a decoder", () => {
  const files = Object.keys(expected)
    .filter((name) => name.startsWith("tiny"))
    .map((name) => readFileSync(path(name)));
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(255)), { maxLength: 4 });
  const length = fc.option(fc.nat(1000), { nil: undefined, freq: 2 });
  const check = (index, edits, length) => {
    const bytes = Buffer.from(files[index].subarray(0, length));
    for (const [at, value] of edits) bytes[at] = value;
    outcomeOf(() => StoredCopy.ofFile(bytes).free());
  };
  fc.assert(fc.property(fc.nat(files.length - 1), edits, length, check), {
    seed: 1,
    numRuns: Number(process.env.WHISKER_RUNS ?? 3000),
  });
});

test("the crate gives the same copy and the same square as the wasm module", () => {
  const command = ["run", "--quiet", "--example", "photo_ids", "--", ...ordinary.map(path)];
  const native = execFileSync("cargo", command, { encoding: "utf8" }).trim().split("\n");
  const differs = (name, index) => {
    const file = readFileSync(path(name));
    const copy = StoredCopy.ofFile(file);
    const id = createHash("sha256").update(copy.jpeg()).digest("hex").slice(0, 32);
    assert.equal(copy.id(), id);
    copy.free();
    return native[index] !== `${id} ${crc32(squareOf(file, 224))}`;
  };
  assert.deepEqual(ordinary.filter(differs), []);
});

test("real damaged and deep files show their cat", needs(shared("cases/pictures")), () => {
  const see = (name) => squareOf(readFileSync(shared("cases/pictures", name)));
  const whole = see("whole.jpg");
  for (const name of ["no-end-marker.jpg", "short-by-9-bytes.jpg", "trailer-for-end.jpg"])
    assert.ok(meanDifference(see(name), whole) < 0.1, name);
  assert.throws(() => see("half.jpg"), { kind: "Damaged" });
  const luma = (at) => 0.299 * whole[at] + 0.587 * whole[at + 1] + 0.114 * whole[at + 2];
  const grey = Array.from(whole, (_, at) => luma(at - (at % 3)));
  for (const name of ["10-bit.tiff", "12-bit.png", "8-bit-range.tiff"])
    assert.ok(meanDifference(see(name), grey) < 5, name);
});

test("white drawings on transparency stay apart", needs(shared("cases/pictures")), async () => {
  const zip = shared("cases/pictures/white-on-transparent.zip");
  const options = ["--out", "model.onnx", "--features", "pixels", "--json"];
  const { stdout } = await whisker(newFolder(), ["train", zip, ...options]);
  const { labels, photos } = JSON.parse(stdout);
  assert.deepEqual([labels.toSorted(), photos.length], [["cross", "ring"], 24]);
});

const TALL_CATS = shared("cases/scenes/tall-cats");

test(
  "cats at one end of a tall photo are found",
  needs(TALL_CATS, weightsFile("fast")),
  async () => {
    const { w, b } = JSON.parse(readFileSync("data/models/cat-fast.json", "utf8"));
    let found = 0;
    for (const name of readdirSync(TALL_CATS)) {
      const file = new Uint8Array(readFileSync(`${TALL_CATS}/${name}`));
      const { features } = await readPhoto(file, { features: ["fast"] });
      const logit = w.reduce((sum, weight, at) => sum + weight * features.fast[at], b);
      if (logit > 0) found++;
    }
    // With the centre square, version 0.1 found none. The cats fill only a quarter of the frame.
    assert.ok(found >= 3, `${found} of 6`);
  },
);

const pythonReader = /^Image\.MAX.*?return rgb.*?\n/ms.exec(
  readFileSync("www/export/snippets/python.txt", "utf8"),
)[0];

test("the Ray example reads photos as the Python snippet does", () => {
  assert.ok(readFileSync("docs/export.md", "utf8").includes(pythonReader));
});

test("the Python snippet reads what the page reads, and refuses half a JPEG", async () => {
  // The dialog names these as the exceptions.
  const names = Object.keys(expected).filter(
    (name) => !/megapixels|panorama|\.dng|hlg|p3\.avif|deep-colour/.test(name),
  );
  const snippet = readFileSync("www/export/snippets/python.txt", "utf8").split("\nsession =")[0];
  const script = `${snippet}
import sys
for path in sys.argv[1:]:
    try:
        photo = Image.fromarray(read_photo(open(path, "rb").read()))
        print(json.dumps(list(photo.resize((64, 64), Image.BICUBIC).tobytes())))
    except OSError as error:
        print(json.dumps(dict(message=str(error))))`;
  const files = [...names, "half.jpg"].map(path);
  const options = { encoding: "utf8", maxBuffer: 1e8 };
  const printed = execFileSync(await ensurePython(), ["-c", script, ...files], options);
  const seen = printed.trim().split("\n").map(JSON.parse);
  assertLookRight(names, (_, index) => seen[index]);
  assert.match(seen.at(-1).message, /truncated/);
});
