import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import networks from "../../data/networks.json" with { type: "json" };
import { ensurePython } from "../../scripts/setup/python.ts";
import { fileOf, newFolder, picture, teachableMachine, zipOf } from "../support/archives.js";
import { needs } from "../support/data.js";
import { watchWork } from "../support/holds.js";
import { all, click, id, idle, text, upload, useSite } from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import {
  answersFor,
  chooseClass,
  chooseFeatures,
  classCounts,
  downloaded,
  importFile,
  inClass,
  openTeach,
  reload,
  storedRecords,
} from "../support/teach.js";

const VERSION_1 = "tests/fixtures/version-1.whisker.zip";
const VERSION_1_CLASSES = [
  ["cat", 4],
  ["Fisch/🐟", 4],
  ["2", 3],
  ["empty", 0],
];

const python = async (...args) => execFileSync(await ensurePython(), args, { encoding: "utf8" });

/** Unpacks with Python's zipfile. */
async function unpacked(path) {
  const folder = newFolder();
  await python("-m", "zipfile", "-e", path, folder);
  const read = (file) => readFileSync(join(folder, file));
  const manifest = JSON.parse(read("manifest.json"));
  return { folder, read, manifest, photos: manifest.classes.flatMap(({ photos }) => photos) };
}

const saved = async (page) =>
  unpacked(fileOf("saved.zip", (await downloaded(page, "save-project")).bytes));

describe("the project file", () => {
  const [chromium, firefox] = [useSite("chromium"), useSite("firefox")];

  test("carries 26 oddly named classes and their answers to another browser and back", async () => {
    const odd = ["2", "0", "Ratón", "고양이", "a/b", "a_b", "=1+1", "..", "A", "manifest.json"];
    const names = [...odd, ..."abcdefghijklmnop"];
    const looks = names.map((_, look) => look);
    const first = await openTeach(chromium);
    await importFile(first, "letters.tm", teachableMachine(names, 3));
    const answers = await answersFor(first, looks);
    assert.deepEqual(
      answers.map(([label]) => label),
      names,
    );

    let page = first;
    for (const site of [firefox, chromium]) {
      const { name, bytes } = await downloaded(page, "save-project");
      assert.equal(name, "letters.whisker.zip");
      page = await openTeach(site);
      await importFile(page, name, bytes);
      assert.deepEqual(
        await classCounts(page),
        names.map((each) => [each, 3]),
      );
      for (const [at, [label, probability]] of (await answersFor(page, looks)).entries()) {
        assert.equal(label, names[at]);
        assert.ok(Math.abs(probability - answers[at][1]) < 1e-3, `${label}: ${probability}`);
      }
    }
    const { photos } = await saved(page);
    const folders = new Set(photos.map(({ file }) => /^([^./][^/]*)\/[^/]+$/.exec(file)[1]));
    assert.equal(new Set([...folders].map((each) => each.toLowerCase())).size, 26);
  });

  test("is a zip of small JPEGs with no EXIF or location", async () => {
    const original = join(newFolder(), "holiday.jpg");
    await python(
      "-c",
      `
import sys
from PIL import Image
tags = Image.Exif()
tags[0x010F] = "SecretCamera"
tags[0x8825] = {1: "N", 2: (48.0, 51.0, 30.0)}
Image.radial_gradient("L").resize((900, 600)).convert("RGB").save(sys.argv[1], exif=tags, comment="SecretNote")`,
      original,
    );
    const page = await openTeach(chromium);
    await click(page, "add-class");
    await (await page.$(inClass("Class 1", "class-input"))).uploadFile(original);
    await idle(page);
    const { folder, read, manifest } = await saved(page);
    assert.deepEqual([manifest.format, manifest.version], ["whisker-project", 2]);
    assert.ok(readFileSync(original).includes("Secret"));
    assert.ok(!read("Class 1/holiday.jpg").includes("Secret"));
    const look =
      "import sys; from PIL import Image; i = Image.open(sys.argv[1]); print(i.format, i.height, len(i.getexif()))";
    assert.equal(await python("-c", look, join(folder, "Class 1/holiday.jpg")), "JPEG 256 0\n");
  });

  test("of version 1 opens, and a newer or damaged one leaves it as it was", async () => {
    const page = await openTeach(chromium);
    await upload(page, "import-input", [VERSION_1]);
    assert.deepEqual(await classCounts(page), VERSION_1_CLASSES);
    assert.deepEqual(
      (await all(page, "class")).map(({ heldOut }) => heldOut),
      ["1", "1", "0", "0"],
    );
    const stored = await storedRecords(page);
    const { manifest } = await unpacked(VERSION_1);
    const newer = zipOf([["manifest.json", JSON.stringify({ ...manifest, version: 3 })]]);
    const damaged = readFileSync(VERSION_1);
    damaged[damaged.length >> 2] ^= 1;
    for (const [bytes, reason] of [
      [newer, /newer Whisker/],
      [damaged, /damaged/],
    ]) {
      await importFile(page, "other.whisker.zip", bytes);
      assert.match(await text(page, "problem"), reason);
      assert.deepEqual(await classCounts(page), VERSION_1_CLASSES);
    }
    assert.deepEqual(await storedRecords(page), stored);
  });

  // Fails when features change and their version does not: old and new would then be mixed.
  test("holds the features that this release computes", needs(weightsFile("fast")), async () => {
    const { manifest, photos, read } = await unpacked(VERSION_1);
    const page = await openTeach(firefox);
    const outdated = { ...manifest, features: { ...manifest.features, recipe: "fast-0" } };
    const files = photos.map(({ file }) => [file, read(file)]);
    await importFile(
      page,
      "old.zip",
      zipOf([["manifest.json", JSON.stringify(outdated)], ...files]),
    );
    const fresh = await saved(page);
    assert.equal(fresh.manifest.features.recipe, networks.fast.served.version);
    if (fresh.manifest.features.recipe !== manifest.features.recipe) return;
    const table = (source) => new Float32Array(Uint8Array.from(source("features.f32")).buffer);
    const [filed, computed] = [table(read), table(fresh.read)];
    assert.equal(computed.length, filed.length);
    assert.ok(filed.every((value, at) => Math.abs(value - computed[at]) < 1e-2));
  });

  test("has a twin in the browser: the first release's database opens whole", async () => {
    const page = await chromium.open("#learn", watchWork);
    const dump = JSON.parse(readFileSync("tests/fixtures/released-1.database.json", "utf8"));
    await page.evaluate(async ({ version, stores }) => {
      const bytesOf = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      const opening = indexedDB.open("whisker-projects", version);
      opening.onupgradeneeded = () => {
        for (const [name, { keyPath, records }] of Object.entries(stores)) {
          const store = opening.result.createObjectStore(name, { keyPath });
          for (const record of records) {
            record.copy &&= new Blob([bytesOf(record.copy)], { type: "image/jpeg" });
            record.values &&= new Float32Array(bytesOf(record.values).buffer);
            store.put(record);
          }
        }
      };
      await new Promise((resolve) => opening.addEventListener("success", resolve));
      opening.result.close();
      location.hash = "teach";
    }, dump);
    await page.waitForSelector(id("class"));
    await chooseFeatures(page, "pixels");
    const { photos } = await saved(page);
    const facts = (list) => list.map(({ id, name, heldOut }) => [id, name, heldOut]).sort();
    assert.deepEqual(facts(photos), facts(dump.stores.photos.records));

    await click(page, inClass("__MACOSX", "photo"));
    await chooseClass(page, id("move-photos-target"), "Class 3");
    await click(page, "move-photos");
    await upload(page, "pile-input", [fileOf("loose.bmp", picture(2, 0))]);
    await reload(page);
    assert.deepEqual(await classCounts(page), [
      ["__MACOSX", 2],
      ["Fisch 🐟", 3],
      ["Class 3", 1],
    ]);
    assert.equal((await all(page, "pile"))[0].count, "1");
    // The first release asks for version 1, and must be turned away from a project with a pile.
    const refusal = await page.evaluate(
      () =>
        new Promise((resolve) => {
          const opening = indexedDB.open("whisker-projects", 1);
          opening.onsuccess = opening.onerror = () => resolve(opening.error?.name);
        }),
    );
    assert.equal(refusal, "VersionError");
  });
});
