import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import fc from "fast-check";
import { ensurePython } from "../../scripts/setup/python.ts";
import {
  classFolders,
  fileOf,
  folderOf,
  newFolder,
  picture,
  teachableMachine,
  zipOf,
} from "../support/archives.js";
import { cut, spliced } from "../support/damage.js";
import { needs, shared } from "../support/data.js";
import { release } from "../support/holds.js";
import {
  all,
  assertAccessible,
  BROWSERS,
  click,
  id,
  idle,
  inEngines,
  text,
  upload,
  useSite,
} from "../support/page.js";
import { weightsFile } from "../support/photos.js";
import {
  classCounts,
  downloaded,
  halfImport,
  importFile,
  inClass,
  openTeach,
  photoTotal,
  press,
  reload,
  storedRecords,
} from "../support/teach.js";

const problems = async (page) => (await all(page, "problem")).map(({ file }) => file).sort();
const heldOut = async (page) => (await all(page, "class")).map((each) => Number(each.heldOut));

for (const browser of BROWSERS) {
  describe(`importing in ${browser}`, () => {
    const site = useSite(browser);

    test("takes a zip as people have them, reports the rest, and undoes it in one step", async () => {
      const page = await openTeach(site);
      const names = ["Rato\u0301n", "고양이"];
      const files = [
        ...classFolders(names, 3, { under: "pets/train/" }),
        ...classFolders(names, 1, { under: "pets/val/", firstSeed: 10 }),
        ["pets/train/고양이/IMG.JPG", picture(1, 20)],
        ["pets/train/고양이/IMG.JPG", picture(1, 21)],
        ["pets/val/고양이/again.bmp", picture(1, 0)],
        ["pets/train/고양이/cut.bmp", picture(1, 22).subarray(0, 20)],
        ["pets/train/notes/todo.txt", "Take more photos"],
        ["pets/train/고양이/Thumbs.db", "x"],
        ["pets/.DS_Store", "x"],
        ["__MACOSX/pets/train/고양이/._0.bmp", "x"],
      ];
      await importFile(page, "pets.zip", zipOf(files));
      assert.deepEqual(await classCounts(page), [
        ["Ratón", 4],
        ["고양이", 6],
      ]);
      assert.deepEqual(await heldOut(page), [1, 1]);
      assert.deepEqual(await problems(page), [
        "pets/train/notes/todo.txt",
        "pets/train/고양이/cut.bmp",
      ]);
      assert.deepEqual(
        (await all(page, "duplicate")).map(({ file }) => file),
        ["pets/val/고양이/again.bmp"],
      );
      assert.match(await text(page, "import-report"), /Added 10 photos to 2 classes.*3 system/);
      await assertAccessible(page);
      await click(page, "undo");
      assert.deepEqual(await classCounts(page), []);
    });

    test(
      "starts from the example in one click, and judges it",
      needs(weightsFile("fast")),
      async () => {
        const page = await site.open("#teach");
        await click(page, "example");
        assert.deepEqual(
          await classCounts(page),
          ["cat", "dog", "fish", "flower"].map((name) => [name, 20]),
        );
        assert.ok((await all(page, "accuracy"))[0].value > 90);
        assert.doesNotMatch(await text(page, "report"), /Too few/);
      },
    );

    test("keeps a Teachable Machine project's order and names, and never its token", async () => {
      const page = await openTeach(site);
      const appdata = { publishResults: { token: "SECRET-TOKEN" } };
      await importFile(page, "tools.tm", teachableMachine(["z", "a/b", "2"], 2, { appdata }));
      assert.deepEqual(await classCounts(page), [
        ["z", 2],
        ["a/b", 2],
        ["2", 2],
      ]);
      const { text: stored } = await storedRecords(page);
      assert.match(stored, /a\/b/);
      assert.doesNotMatch(stored, /SECRET/);
    });

    test("takes Zip64 and Deflate64", async () => {
      const page = await openTeach(site);
      await upload(page, "import-input", [
        "tests/fixtures/deflate64.zip",
        "tests/fixtures/zip64.zip",
      ]);
      assert.deepEqual(await classCounts(page), [
        ["a", 1],
        ["b", 1],
      ]);
      assert.equal((await all(page, "duplicate")).length, 2);
    });

    test("takes course files, and holds out their test set only beside a training set", async () => {
      const folder = newFolder();
      const script = `
import h5py, numpy as np
for split, count in [("train", 6), ("test", 3)]:
    with h5py.File(f"{split}.h5", "w") as file:
        file[f"{split}_set_x"] = np.random.default_rng(count).integers(0, 256, (count, 8, 12, 3), "u1")
        file[f"{split}_set_y"] = np.array([2, 2, 0, 1, 2, 0][:count])
        file["list_classes"] = np.array([b"rock", b"paper", b"scissors"])`;
      execFileSync(await ensurePython(), ["-c", script], { cwd: folder });
      const [train, tests] = ["train.h5", "test.h5"].map((name) => join(folder, name));
      const page = await openTeach(site);
      await importFile(page, "cut.h5", readFileSync(train).subarray(0, 900));
      assert.deepEqual(await problems(page), ["cut.h5"]);
      await upload(page, "import-input", [tests]);
      assert.deepEqual(await heldOut(page), [0, 0]);
      await click(page, "undo");
      await upload(page, "import-input", [train, tests]);
      assert.deepEqual(await classCounts(page), [
        ["rock", 3],
        ["paper", 1],
        ["scissors", 5],
      ]);
      assert.deepEqual(await heldOut(page), [1, 0, 2]);
    });
  });
}

inEngines("importing a video without a stated length", (site) => {
  test("takes frames from a video as one recording, and explains one that is damaged", async () => {
    const page = await openTeach(site);
    await click(page, "add-class");
    await upload(page, "class-input", ["tests/fixtures/two-seconds.webm", fileOf("bad.mp4", "no")]);
    assert.deepEqual(await classCounts(page), [["Class 1", 8]]);
    assert.match(await text(page, "problem"), /bad\.mp4.*cannot play/);
    const recordings = (await storedRecords(page)).text.match(/"recording":"\w+"/g);
    assert.deepEqual([recordings.length, new Set(recordings).size], [8, 1]);
  });
});

inEngines("importing a video from a phone", (site) => {
  // Its frames are stored at 128×64, blue at the top left, with a mark to turn them clockwise.
  test("turns its frames upright", async () => {
    const page = await openTeach(site);
    await upload(page, "pile-input", ["tests/fixtures/held-upright.mp4"]);
    await page.$eval(id("pile"), (pile) => pile.scrollIntoView());
    await page.waitForSelector(`${id("photo")} img[src]`);
    const seen = await page.$eval(`${id("photo")} img`, async (image) => {
      await image.decode();
      const context = new OffscreenCanvas(2, 2).getContext("2d");
      context.drawImage(image, 0, 0, 2, 2);
      const { data } = context.getImageData(0, 0, 2, 2);
      const corners = [0, 4, 8, 12].map((at) => (data[at + 2] > data[at] ? "blue" : "red"));
      return [image.naturalHeight / image.naturalWidth, ...corners];
    });
    assert.deepEqual(seen, [2, "red", "blue", "red", "red"]);
  });
});

describe("importing", () => {
  const site = useSite("chromium");

  test("takes a dropped folder of more than 100 files, and later its test folder", async () => {
    const page = await openTeach(site);
    const root = folderOf([
      ...classFolders(["many"], 105, { under: "train/" }),
      ["train/few/0.bmp", picture(1, 0)],
      ...classFolders(["many", "few"], 1, { under: "test/", firstSeed: 200 }),
    ]);
    const session = await page.createCDPSession();
    for (const folder of ["train", "test"]) {
      const { x, y } = await (await page.$(id("add-class"))).clickablePoint();
      const data = { items: [], files: [join(root, folder)], dragOperationsMask: 1 };
      const before = await photoTotal(page);
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, x, y, data });
      }
      await page.waitForSelector(`${id("save-state")}:not([data-photos="${before}"])`);
      await idle(page);
    }
    assert.deepEqual(await classCounts(page), [
      ["few", 2],
      ["many", 106],
    ]);
    assert.deepEqual(await heldOut(page), [1, 1]);
  });

  test("puts a zip given to one class into it, unless the zip has classes of its own", async () => {
    const page = await openTeach(site);
    await click(page, "add-class");
    await upload(page, "class-input", [fileOf("one.zip", zipOf(classFolders(["x"], 2)))]);
    const two = zipOf(classFolders(["a", "b"], 1, { firstSeed: 5 }));
    await upload(page, "class-input", [fileOf("two.zip", two)]);
    assert.deepEqual(await classCounts(page), [
      ["Class 1", 2],
      ["a", 1],
      ["b", 1],
    ]);
  });

  const real = ["knife_scissor.tm", "test_signs.h5"].map((name) => shared("data/imports", name));
  test("takes a real .tm and a real .h5", needs(...real), async () => {
    const page = await openTeach(site);
    await upload(page, "import-input", real);
    // By MD5, 13 of the 192 knife frames repeat an earlier one, and so does one sign for 0.
    const signs = [0, 1, 2, 3, 4, 5].map((sign) => [`${sign}`, sign === 0 ? 19 : 20]);
    assert.deepEqual(await classCounts(page), [["knife", 179], ["scissor", 50], ...signs]);
    assert.equal((await all(page, "duplicate")).length, 14);
    assert.deepEqual(await heldOut(page), Array(8).fill(0));
  });

  test("shows a doubtful reading before adding anything, and takes another or none", async () => {
    const page = await openTeach(site);
    const pupils = zipOf([
      ...classFolders(["cat", "dog"], 2, { under: "Ana/" }),
      ...classFolders(["cat", "dog"], 1, { under: "Ben/", firstSeed: 5 }),
    ]);
    const proposed = async () => (await all(page, "proposed-class")).map(({ name }) => name);
    await importFile(page, "pupils.zip", pupils);
    assert.deepEqual(await proposed(), ["Ana", "Ben"]);
    await assertAccessible(page);
    await click(page, "import-cancel");
    assert.deepEqual(await classCounts(page), []);

    await importFile(page, "pupils.zip", pupils);
    await press(page, `${id("reading")}[data-id="inner-folders"]`);
    await page.waitForSelector(`${id("proposed-class")}[data-name="cat"]`);
    await press(page, id("import-confirm"));
    await idle(page);
    assert.deepEqual(await classCounts(page), [
      ["cat", 3],
      ["dog", 3],
    ]);
  });

  test("ends the same whether the test set comes before the training set or after", async () => {
    const zips = {
      "train.zip": zipOf(classFolders(["a", "b"], 3)),
      // Its first photo of each class is a training photo too.
      "test.zip": zipOf(classFolders(["a", "b"], 3, { firstSeed: 2 })),
    };
    const page = await openTeach(site);
    for (const order of [Object.keys(zips), Object.keys(zips).reverse()]) {
      for (const name of order) {
        await importFile(page, name, zips[name]);
        if (name === "test.zip") assert.match(await text(page, "import-report"), /for testing/);
      }
      assert.deepEqual([await photoTotal(page), await heldOut(page)], [10, [2, 2]]);
      for (const _ of order) await click(page, "undo");
    }
  });

  test("labels the project's photos from a table that comes later, in one step", async () => {
    const page = await openTeach(site);
    await importFile(
      page,
      "photos.tgz",
      execFileSync("tar", ["-cz", "-C", folderOf(classFolders(["images"], 4)), "."]),
    );
    await importFile(page, "labels.csv", "Id;Label\n0;cat\n1;cat\n2;dog\n9;dog\n");
    assert.deepEqual(await classCounts(page), [
      ["cat", 2],
      ["dog", 1],
    ]);
    assert.match(await text(page, "import-report"), /Labelled 3 photos/);
    assert.deepEqual(
      (await all(page, "table-problem")).map(({ file }) => file),
      ["labels.csv", "images/3.bmp"],
    );
    await click(page, "undo");
    assert.deepEqual(await classCounts(page), []);
    assert.equal((await all(page, "pile"))[0].count, "4");
  });

  test("opens a folder that is named like a photo, among many dropped items", async () => {
    const page = await openTeach(site);
    const loose = Array.from({ length: 101 }, (_, at) => [`${at}.bmp`, picture(0, 0)]);
    const root = folderOf([...loose, ["x.jpg/1.bmp", picture(1, 0)]]);
    const files = [...loose.map(([name]) => name), "x.jpg"].map((name) => join(root, name));
    const session = await page.createCDPSession();
    const { x, y } = await (await page.$(id("add-class"))).clickablePoint();
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", {
        type,
        x,
        y,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    await page.waitForSelector(id("import-report"));
    assert.deepEqual(await classCounts(page), [["x.jpg", 1]]);
  });

  test("explains a wrong or damaged zip, and changes nothing", async () => {
    const page = await openTeach(site);
    const good = zipOf(classFolders(["a", "b"], 2));
    await importFile(page, "good.zip", good);
    const stored = await storedRecords(page);
    const wrong = {
      "cut.zip": [good.subarray(0, -30), /end is missing/],
      "page.zip": ["<!doctype html>", /not really a \.zip/],
      "empty.tm": ["", /empty/],
      "photos.rar": ["Rar!", /only zip/],
    };
    for (const [name, [content, reason]] of Object.entries(wrong)) {
      await importFile(page, name, content);
      assert.deepEqual(await problems(page), [name]);
      assert.match(await text(page, "problem"), reason);
    }
    assert.deepEqual(await storedRecords(page), stored);

    const late = [...classFolders(["a", "c"], 20, { firstSeed: 5 }), ["c/z.bmp", "x", { crc: 1 }]];
    await halfImport(page, "late.zip", zipOf(late));
    await release(page);
    assert.deepEqual(await problems(page), ["late.zip"]);
    assert.match(await text(page, "import-report"), /damaged.*Nothing was added/);
    assert.deepEqual((await storedRecords(page)).counts, stored.counts);
    await reload(page);
    assert.deepEqual(await classCounts(page), [
      ["a", 2],
      ["b", 2],
    ]);
  });

  test("a cut or altered zip, .tm or project file leaves the stored project as it was", async () => {
    const page = await openTeach(site);
    await importFile(page, "good.zip", zipOf(classFolders(["a", "b"], 2, { firstSeed: 9 })));
    const stored = await storedRecords(page);
    const originals = [
      zipOf(classFolders(["a", "c"], 3)),
      teachableMachine(["a", "c"], 3),
      (await downloaded(page, "save-project")).bytes,
    ];
    for (const bytes of originals) {
      for (const damaged of fc.sample(fc.oneof(cut(bytes), spliced(bytes)), {
        seed: 1,
        numRuns: 6,
      })) {
        await importFile(page, "damaged.zip", damaged);
        assert.match(await text(page, "import-report"), /damaged\.zip: This .*Nothing was added/);
        assert.deepEqual((await storedRecords(page)).counts, stored.counts);
      }
    }
    assert.deepEqual(await classCounts(page), [
      ["a", 2],
      ["b", 2],
    ]);
  });

  describe("interrupted", () => {
    const zip = zipOf(classFolders(["a", "b"], 25));
    const start = async () => {
      const page = await openTeach(site);
      await halfImport(page, "half.zip", zip);
      return page;
    };

    test("by Cancel, keeps what arrived, and the same zip completes it", async () => {
      const page = await start();
      await press(page, id("cancel"));
      await release(page);
      const kept = await photoTotal(page);
      assert.ok(kept > 0 && kept < 50, `${kept}`);
      await importFile(page, "half.zip", zip);
      assert.deepEqual(await classCounts(page), [
        ["a", 25],
        ["b", 25],
      ]);
      assert.equal((await all(page, "duplicate")).length, kept);
    });

    test("by Undo, stops and leaves nothing", async () => {
      const page = await start();
      await press(page, id("undo"));
      await release(page);
      assert.deepEqual(await classCounts(page), []);
    });

    test("by deleting a class and visiting Learn, goes on without that class", async () => {
      const page = await start();
      await press(page, inClass("a", "delete-class"));
      await page.evaluate("location.hash = 'learn'");
      await page.waitForSelector(id("import-input"), { hidden: true });
      await release(page);
      await page.evaluate("location.hash = 'teach'");
      await page.waitForSelector(id("class"));
      assert.deepEqual(await classCounts(page), [["b", 25]]);
    });

    test("by another project, puts nothing into that one", async () => {
      const page = await start();
      await press(page, id("projects"));
      await (await page.waitForSelector(id("new-project"))).click();
      await page.waitForSelector(id("example"));
      await release(page);
      assert.deepEqual(await classCounts(page), []);
    });

    test("by a second file, takes both and reports on both", async () => {
      const page = await start();
      await (await page.$(id("import-input"))).uploadFile(fileOf("bad.zip", "no"));
      await release(page);
      assert.match(await text(page, "import-report"), /bad\.zip.*Added 50 photos/);
    });
  });
});
