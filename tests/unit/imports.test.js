// From files to readings. The layout rules themselves are tested in src/layout/tests.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { openAsBlob } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { examine } from "../../library/import/examine.ts";
import { tally } from "../../library/import/plan.ts";
import { classFolders, folderOf, picture, zipOf } from "../support/archives.js";
import { cut, flipped } from "../support/damage.js";
import { needs, shared } from "../support/data.js";

const given = (path, content) => ({ path, file: new Blob([content]) });

/** Such as "cat 6+2, dog 6+2, 4 unlabelled". */
function outline(plan) {
  const { classes, unlabelled } = tally(plan);
  const parts = classes.map(({ name, training, heldOut }) => `${name} ${training}+${heldOut}`);
  return [...parts, ...(unlabelled ? [`${unlabelled} unlabelled`] : [])].join(", ");
}

const SPLIT = "cat 6+2, dog 6+2";
const PLAIN = "cat 6+0, dog 6+0";
/** A question mark first means that the user is asked. */
const CASES = {
  "beside-test": SPLIT,
  "worded-splits": SPLIT,
  "letter-case": "Cat 6+2, Dog 6+2",
  "pair/test pair/train": SPLIT,
  "one-hot-table": SPLIT,
  "metadata-table": PLAIN,
  "table-beside-folder": `${PLAIN}, 4 unlabelled`,
  "labels-in-names": PLAIN,
  "loose-photos": `${PLAIN}, 16 unlabelled`,
  "unlabelled-test": `${PLAIN}, 6 unlabelled`,
  "foreign-manifest": PLAIN,
  "one-class-with-subfolder": "?cat 10+0",
  "gbk-names": "?狗 6+0, 猫 6+0",
};

for (const [names, expected] of Object.entries(CASES)) {
  const paths = names.split(" ").map((name) => shared("cases/layouts", `${name}.zip`));
  test(`reads ${names}`, needs(...paths), async () => {
    const files = paths.map(async (path) => given(path.split("/").at(-1), await openAsBlob(path)));
    const { readings, question } = await examine(await Promise.all(files));
    assert.equal((question ? "?" : "") + outline(readings[0]), expected);
  });
}

// The bytes are those of Python's codecs.
const LEGACY_NAMES = {
  "niño Ratón": ["6e69a46f", "526174a26e"],
  "犬 猫": ["8ca2", "944c"],
  "狗 猫": ["b9b7", "c3a8"],
};

for (const [names, codes] of Object.entries(LEGACY_NAMES)) {
  test(`proposes ${names} for a zip with those names in an older encoding`, async () => {
    const files = codes.map((hex) => [Buffer.from(`${hex}2f312e6a7067`, "hex"), "x"]);
    const { readings, question } = await examine([given("a.zip", zipOf(files))]);
    assert.equal(readings[0].photos.map(({ className }) => className).join(" "), names);
    assert.match(question, /alphabet/);
  });
}

test("reads a table that Excel saved in an older encoding, given beside a zip", async () => {
  const table = given("labels.csv", Buffer.from("Foto;Tier\r\n1;Bär\r\n2;Möwe\r\n", "latin1"));
  const photos = zipOf(["1.jpg", "2.jpg"].map((name) => [name, "x"]));
  const { readings } = await examine([table, given("photos.zip", photos)]);
  assert.equal(outline(readings[0]), "Bär 1+0, Möwe 1+0");
});

describe("a tar", () => {
  const files = [
    ...classFolders(["cat", "고양이".repeat(20)], 2, { under: "pets/" }),
    ["pets/cat/large.bmp", picture(0, 9, 800)],
    ["pets/cat/empty.bmp", Buffer.alloc(0)],
  ];
  const pack = (files, ...options) =>
    execFileSync("tar", ["-c", ...options, "-C", folderOf(files), "."], { maxBuffer: 2 ** 24 });

  async function contents(name, bytes) {
    const { readings, refused } = await examine([given(name, bytes)]);
    if (refused[0]) throw new Error(refused[0].reason);
    const read = async ({ path, source }) => [
      path,
      Buffer.from(await (await source()).arrayBuffer()),
    ];
    return new Map(await Promise.all(readings[0].photos.map(read)));
  }

  test("gives each file's bytes, plain or gzipped", async () => {
    assert.deepEqual(await contents("pets.tar", pack(files)), new Map(files));
    assert.deepEqual(
      await contents("pets.tar.gz", pack(files, "-z", "--format=pax")),
      new Map(files),
    );
  });

  test("is refused or reads the same when cut or altered", async () => {
    const few = files.slice(0, 4);
    const [plain, packed] = [pack(few), pack(few, "-z")];
    let refused = 0;
    const damaged = fc.oneof(cut(plain), cut(packed), flipped(packed));
    const property = fc.asyncProperty(damaged, async (bytes) => {
      const outcome = await contents("pets.tgz", bytes).catch((error) => error);
      if (!(outcome instanceof Error)) return assert.deepEqual(outcome, new Map(few));
      assert.match(outcome.message, /^This (archive|file|is) .*\.$/);
      refused++;
    });
    await fc.assert(property, { seed: 1, numRuns: 90 });
    assert.ok(refused > 40);
  });

  test("is refused when it unpacks to far more than its size", () =>
    assert.rejects(
      contents("a.tgz", Buffer.concat(Array(40).fill(gzipSync(Buffer.alloc(2 ** 23))))),
      /100 times/,
    ));
});
