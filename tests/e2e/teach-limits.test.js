// Past each limit of docs/limits.md that only the page can show. The rest are in tests/unit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { ensurePython } from "../../scripts/setup/python.ts";
import {
  classFolders,
  fileOf,
  HDF5_SIGNATURE,
  newFolder,
  picture,
  zipOf,
} from "../support/archives.js";
import { all, id, idle, text, upload, useSite } from "../support/page.js";
import { answersFor, classCounts, importFile, openTeach, storedRecords } from "../support/teach.js";
import { taught } from "../support/teach-model.js";

const empties = (count, path) =>
  Array.from({ length: count }, (_, at) => [path(at), "", { method: 0 }]);

/** A refusal that came only after the work had begun would not fit in these 128 MB. */
const CAPS = "--js-flags=--max-old-space-size=128 --wasm-max-mem-pages=2048";

describe("past a limit", () => {
  const site = useSite("chromium", { launch: { args: [CAPS] } });
  const withPair = () => taught(site, classFolders(["a", "b"], 2));

  test("a file is refused with the reason, and nothing changes", async () => {
    const page = await withPair();
    const stored = await storedRecords(page);
    // Neither takes room on the disk: one is sparse, and the other's pixels were never written.
    const long = fileOf("long.h5", HDF5_SIGNATURE);
    truncateSync(long, 2 ** 30 + 1);
    const wide = join(newFolder(), "wide.h5");
    const script = `
import h5py, sys
with h5py.File(sys.argv[1], "w") as file:
    file.create_dataset("train_set_x", (2, 16384, 16384, 3), "u1", chunks=True, compression="gzip")
    file["train_set_y"] = [0, 1]
    file["list_classes"] = [0, 1]`;
    execFileSync(await ensurePython(), ["-c", script, wide]);
    const zip = (files) => fileOf("given.zip", zipOf(files));

    for (const [path, reason] of [
      [zip(empties(124, (at) => `${at}/1.jpg`)), /126 classes.*125/],
      [zip(empties(19_997, (at) => `a/${at}.jpg`)), /20,001 photos.*20,000/],
      [zip(empties(50_001, (at) => `${at}/`)), /more than 50,000 files/],
      [zip([["a/1.jpg", "", { size: 2 ** 29 }]]), /100 times its size/],
      [zip([["a/1.jpg", Buffer.alloc(2 ** 28), { size: 1000 }]]), /damaged: “a\/1.jpg”/],
      [long, /larger than 1 GB/],
      [wide, /limit/],
    ]) {
      await upload(page, "import-input", [path]);
      assert.match(await text(page, "import-report"), reason);
      assert.deepEqual(await storedRecords(page), stored);
    }
  });

  test("a huge file in a zip is skipped, a long name is cut, and a long list is counted", async () => {
    const page = await openTeach(site);
    const name = "x".repeat(201);
    const files = [
      [`${name}/good.bmp`, picture(0, 0)],
      [`${name}/0 huge.bmp`, picture(0, 1), { size: 2 ** 28 + 1 }],
      ...empties(502, (at) => `${name}/empty ${at}.jpg`),
    ];
    await importFile(page, "given.zip", zipOf(files));
    assert.deepEqual(await classCounts(page), [[name.slice(0, 200), 1]]);
    assert.equal((await all(page, "problem")).length, 500);
    assert.match(await text(page, "import-report"), /Skipped 503.*more than 256 MB.*and 3 more/);
  });

  test("no class can be added", async () => {
    const page = await openTeach(site);
    const classes = Array.from({ length: 125 }, (_, at) => ({ name: `${at}`, photos: [] }));
    const manifest = {
      format: "whisker-project",
      version: 1,
      name: "Full",
      kind: "pixels",
      classes,
    };
    await importFile(page, "full.zip", zipOf([["manifest.json", JSON.stringify(manifest)]]));
    assert.ok(await page.$(`${id("add-class")}:disabled`));
    assert.match(await text(page, "add-class"), /125 classes is the limit/);
  });

  test("photos are not sorted, and those sorted before stay", async () => {
    const page = await withPair();
    await answersFor(page);
    await page.$eval(id("photo-input"), (input) => {
      const files = Array.from({ length: 19_999 }, () => new File([], "photo.jpg"));
      Object.defineProperty(input, "files", { value: files });
      input.dispatchEvent(new Event("change"));
    });
    await idle(page);
    assert.match(await text(page, "problem"), /20,00\d photos.*20,000/);
    assert.equal((await all(page, "answer")).length, 2);
  });
});
