import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import init, { PhotoFile } from "../../pkg/whisker-vision.js";
import { buildHarness } from "../../scripts/harness.ts";
import { needs, shared } from "../support/data.js";
import { BROWSERS, useSite } from "../support/page.js";
import { drawPhotos, giveFiles, inPhotoWorkers, meanDifference } from "../support/photos.js";

const mounts = { "/": await buildHarness("formats", ["library/photos/read.ts"]) };
const { path, expected } = await drawPhotos("formats");
const [real, drawn] = [true, false].map((isReal) =>
  Object.keys(expected).filter((name) => name.includes("/") === isReal),
);

/** Reads files as one batch. Gives `{ seen, copy }` or `{ kind, message }` for each. */
async function readAll(site, paths, options = {}) {
  const page = await site.open();
  await giveFiles(page, paths);
  return page
    .evaluate(async (options) => {
      const results = [];
      await harness.readPhotos(files, {
        ...options,
        features: ["pixels"],
        seen: true,
        source: (file) => file,
        async onPhoto(_, { seen, copy }, index) {
          // Text crosses from the browser far faster than numbers do.
          results[index] = { seen: seen.pixels.rgb.join(), copy: (await copy?.bytes())?.join() };
        },
        onProblem(_, { kind, message }, index) {
          results[index] = { kind, message };
        },
      });
      return results;
    }, options)
    .then((results) =>
      results.map(({ seen, copy, ...problem }) => ({
        ...problem,
        seen: seen?.split(",").map(Number),
        copy: copy && Buffer.from(copy.split(",")),
      })),
    );
}

function assertLookRight(names, results, tolerance) {
  const wrong = names.flatMap((name, index) => {
    const { seen, message } = results[index];
    const difference = seen && meanDifference(seen, expected[name]);
    return difference <= tolerance(name) ? [] : `${name}: ${message ?? difference}`;
  });
  assert.deepEqual(wrong, []);
}

function write(name, bytes) {
  writeFileSync(path(name), bytes);
  return path(name);
}

test("a cut or altered file is accepted or refused, and never crashes the check or the JPEG decoder", async () => {
  await init({ module_or_path: readFileSync("pkg/whisker-vision_bg.wasm") });
  const names = drawn.filter((name) => /^(plain|turned|progressive|profile)\./.test(name));
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(255)), { maxLength: 4 });
  const length = fc.option(fc.nat(2000), { nil: undefined, freq: 2 });
  const check = (name, edits, length) => {
    const bytes = readFileSync(path(name)).subarray(0, length);
    for (const [at, value] of edits) bytes[at] = value;
    try {
      const file = new PhotoFile(bytes);
      file.decode()?.free();
      file.free();
    } catch (error) {
      assert.equal(error.name, "WhiskerError");
    }
  };
  fc.assert(fc.property(fc.constantFrom(...names), edits, length, check), {
    seed: 1,
    numRuns: 3000,
  });
});

test("Rust decodes every ordinary JPEG itself, and a huge one in little memory", async () => {
  const { memory } = await init({ module_or_path: readFileSync("pkg/whisker-vision_bg.wasm") });
  const names = drawn.filter((name) => name.endsWith(".jpg") && name !== "png-named.jpg");
  const results = names.map((name) => {
    const file = new PhotoFile(readFileSync(path(name)));
    const picture = file.decode();
    const seen = picture?.square(64);
    picture?.free();
    file.free();
    return { seen, message: seen ? undefined : "left to the browser" };
  });
  assertLookRight(names, results, () => 2.5);
  assert.ok(memory.buffer.byteLength < 100e6, `${memory.buffer.byteLength} bytes`);
});

const copiesSeen = {};

for (const browser of BROWSERS)
  describe(`photo formats in ${browser}`, () => {
    const site = useSite(browser, { mounts });

    test("every format, orientation, profile and shape looks as it does in Pillow", async () => {
      const results = await readAll(site, drawn.map(path));
      assertLookRight(drawn, results, (name) => (name.endsWith(".png") ? 1 : 2.5));
      for (const name of ["stripes.png", "stripes.jpg"])
        assert.ok(results[drawn.indexOf(name)].seen.every((value) => Math.abs(value - 127.5) < 5));
    });

    test("real files look like their twins", needs(shared("data/formats")), async () => {
      assert.equal(real.length, 46);
      const results = await readAll(
        site,
        real.map((name) => shared("data/formats", name)),
      );
      // Browsers convert CMYK with another rendering intent.
      assertLookRight(real, results, (name) => (name.includes("cmyk") ? 20 : 6));

      const heic = readFileSync(shared("data/formats/heic/samplefilehub.heif"));
      const [cut] = await readAll(site, [write("cut.heic", heic.subarray(0, 20_000))]);
      assert.equal(cut.kind, "Damaged");
    });

    test("a bad file gets its own reason, and the batch goes on", async () => {
      const cases = [
        [write("empty.jpg", ""), "Empty"],
        [write("notes.jpg", "BMW service notes, which are not a photo at all"), "NotAPhoto"],
        [write("drawing.png", '<svg xmlns="http://www.w3.org/2000/svg"/>'), "NotAPhoto"],
        [path("208-megapixels.png"), "TooLarge"],
        [path("too-wide.jpg"), "TooLarge"],
        [path("float.tiff"), "Unsupported"],
        ...[
          "progressive.jpg",
          "lzw.tiff",
          ...drawn.filter((name) => name.startsWith("plain.")),
        ].map((name) => {
          const bytes = readFileSync(path(name));
          return [write(`cut-${name}`, bytes.subarray(0, bytes.length * 0.8)), "Damaged"];
        }),
        [path("plain.jpg"), undefined],
      ];
      const results = await readAll(
        site,
        cases.map(([file]) => file),
      );
      assert.deepEqual(
        results.map(({ kind }, index) => [cases[index][0], kind]),
        cases,
      );
      assert.match(results[3].message, /16000×13000.*200 megapixels/);
    });

    test("a copy is small, has no metadata, and is seen the same when read again", async () => {
      const names = [
        "turned-large-6.jpg",
        "turned-1.jpg",
        "turned-8.jpg",
        "clear.png",
        "profile.jpg",
        "panorama.jpg",
        "dot.png",
      ];
      const first = await readAll(site, names.map(path), { copy: true });
      assertLookRight(names, first, () => 2.5);
      for (const { copy } of first) {
        assert.ok(copy.length < 40_000);
        assert.doesNotMatch(copy.toString("latin1"), /Exif|SecretCamera|ICC_PROFILE/);
      }
      const copies = first.map(({ copy }, index) => write(`copy-${index}.jpg`, copy));
      assert.deepEqual(await readAll(site, copies, { copy: true }), first);
      const again = await readAll(site, copies);
      assert.deepEqual(
        again.map(({ seen }) => seen),
        first.map(({ seen }) => seen),
      );

      copiesSeen.paths ??= first.map(({ copy }, index) => write(`kept-${index}.jpg`, copy));
      const shown = (await readAll(site, copiesSeen.paths)).map(({ seen }) => seen);
      copiesSeen.first ??= shown;
      assert.deepEqual(shown, copiesSeen.first, "a copy must look the same in every browser");
    });
  });

describe("a browser with the limits of iOS", () => {
  const site = useSite("chromium", { mounts });

  test("reads huge photos with no canvas over 16.7 megapixels", async (t) => {
    const limit = () => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { drawImage } = prototype;
      prototype.drawImage = function (...given) {
        if (this.canvas.width * this.canvas.height <= 4096 * 4096) drawImage.apply(this, given);
      };
    };
    inPhotoWorkers(t, site.server, mounts["/"], limit);
    const names = ["108-megapixels.jpg", "20-megapixels.png", "panorama.jpg", "turned-large-5.jpg"];
    assertLookRight(names, await readAll(site, names.map(path)), () => 2.5);
  });
});

describe("Firefox resisting fingerprinting", () => {
  const launch = { extraPrefsFirefox: { "privacy.resistFingerprinting": true } };
  const site = useSite("firefox", { mounts, launch });

  test("names the cause and gives no pixels", async () => {
    await assert.rejects(readAll(site, [path("plain.png")]), /scrambles pictures/);
  });
});
