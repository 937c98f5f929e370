import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { describe, test } from "node:test";
import { buildHarness } from "../../scripts/harness.ts";
import { BROWSERS, useSite } from "../support/page.js";
import { drawPhotos, giveFiles, inPhotoWorkers, meanDifference } from "../support/photos.js";

const mounts = { "/": await buildHarness("formats", ["library/photos/read.ts"]) };
const { path, expected, tolerance } = await drawPhotos();
/** tests/unit/photo-formats.test.js has the formats that Rust decodes. */
const heif = Object.keys(expected).filter((name) => /\.(hei[cf]|avif)$/i.test(name));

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

function assertLookRight(names, results) {
  const wrong = names.flatMap((name, index) => {
    const { seen, message } = results[index];
    const difference = seen && meanDifference(seen, expected[name]);
    return difference <= Math.max(2.5, tolerance(name)) ? [] : `${name}: ${message ?? difference}`;
  });
  assert.deepEqual(wrong, []);
}

function write(name, bytes) {
  writeFileSync(path(name), bytes);
  return path(name);
}

let firstCopies;

for (const browser of BROWSERS)
  describe(`photo formats in ${browser}`, () => {
    const site = useSite(browser, { mounts });

    test("HEIC and AVIF look as they do in Pillow, and a bad file does not stop the batch", async () => {
      const zeroed = (name) => {
        const bytes = readFileSync(path(name));
        return write(`zeroed-${name}`, bytes.fill(0, bytes.indexOf("mdat") + 4));
      };
      const bad = [zeroed("plain.heic"), zeroed("plain.avif"), path("half.jpg")];
      const results = await readAll(site, [...bad, ...heif.map(path)]);
      assert.deepEqual(
        results.splice(0, bad.length).map(({ kind }) => kind),
        bad.map(() => "Damaged"),
      );
      assertLookRight(heif, results);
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
        "turned.heic",
        ...heif.filter((name) => /^(turned-.|clear)\.avif/.test(name)),
      ];
      const first = await readAll(site, names.map(path), { copy: true });
      assertLookRight(names, first);
      for (const [index, { copy }] of first.entries()) {
        // A panorama's copy is 2,048 pixels long.
        const most = names[index] === "panorama.jpg" ? 100_000 : 40_000;
        assert.ok(copy.length < most, `${names[index]}: ${copy.length} bytes`);
        assert.doesNotMatch(copy.toString("latin1"), /Exif|SecretCamera|ICC_PROFILE/);
      }
      const copies = first.map(({ copy }, index) => write(`copy-${index}.jpg`, copy));
      assert.deepEqual(await readAll(site, copies, { copy: true }), first);
      const again = await readAll(site, copies);
      assert.deepEqual(
        again.map(({ seen }) => seen),
        first.map(({ seen }) => seen),
      );

      firstCopies ??= first;
      assert.deepEqual(first, firstCopies, "every browser must make the same copies");
    });
  });

describe("a browser with the limits of iOS", () => {
  const site = useSite("chromium", { mounts });

  test("reads a huge bitmap with no canvas over 16.7 megapixels", async (t) => {
    const limit = () => {
      const { prototype } = OffscreenCanvasRenderingContext2D;
      const { drawImage } = prototype;
      prototype.drawImage = function (...given) {
        if (this.canvas.width * this.canvas.height <= 4096 * 4096) drawImage.apply(this, given);
      };
    };
    inPhotoWorkers(t, site.server, mounts["/"], limit);
    const page = await site.open();
    const seen = await page.evaluate(async () => {
      const context = new OffscreenCanvas(4500, 4500).getContext("2d");
      context.fillStyle = "rgb(200 40 90)";
      context.fillRect(0, 0, 4500, 4500);
      const bitmap = context.canvas.transferToImageBitmap();
      return [...(await harness.readSeen(bitmap, "pixels")).rgb.slice(-3)];
    });
    assert.deepEqual(seen, [200, 40, 90]);
  });
});

describe("Firefox resisting fingerprinting", () => {
  const launch = { extraPrefsFirefox: { "privacy.resistFingerprinting": true } };
  const site = useSite("firefox", { mounts, launch });

  test("reads files without its canvas, and names the cause for a bitmap", async () => {
    const names = ["plain.png", "plain.avif"];
    assertLookRight(names, await readAll(site, names.map(path)));
    const reading = (await site.open()).evaluate(async () =>
      harness.readSeen(await createImageBitmap(new ImageData(64, 64)), "pixels"),
    );
    await assert.rejects(reading, /scrambles pictures/);
  });
});
