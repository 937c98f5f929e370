import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import fc from "fast-check";
import { examine } from "../../library/import/examine.ts";
import { openZip } from "../../library/import/zip/read.ts";
import { readProjectFile } from "../../www/project/file/read.ts";
import { writeProjectFile } from "../../www/project/file/write.ts";
import { classFolders, picture, teachableMachine, zipOf } from "../support/archives.js";
import { cut, flipped, spliced } from "../support/damage.js";

const sha = (bytes) => createHash("sha256").update(bytes).digest("hex").slice(0, 32);
const shaOf = async (file) => sha(new Uint8Array(await new Blob([file]).arrayBuffer()));

const given = (bytes) => ({ path: "given.zip", file: new Blob([bytes]) });

async function examined(bytes) {
  const found = await examine([given(bytes)]);
  if (found.refused[0]) throw new Error(found.refused[0].reason);
  return found;
}

/** Reads all of a zip as an import would, and gives a line for each photo. */
async function read(bytes) {
  const { project, readings } = await examined(bytes);
  const lines = [];
  if (!project) {
    for (const { className, name, heldOut, source } of readings[0].photos) {
      lines.push([className, name, heldOut, await shaOf(await source())]);
    }
    return lines;
  }
  const { classes, photos } = await readProjectFile(project.manifest, project.files);
  for (const { classId, name, heldOut, copy } of photos.values()) {
    lines.push([classes.get(classId).name, name, heldOut, await shaOf(copy)]);
  }
  return lines;
}

const [A, B] = [picture(0, 0, 4), picture(1, 0, 4)];
const MANIFEST = {
  format: "whisker-project",
  version: 1,
  name: "Two",
  kind: "pixels",
  classes: [
    { name: "a/b", photos: [{ id: sha(A), file: "a_b/1.jpg", name: "1.png", heldOut: false }] },
    { name: "é", photos: [{ id: sha(B), file: "é/1.jpg", name: "1.png", heldOut: true }] },
  ],
  features: { file: "features.f32", recipe: "pixels-2", length: 2 },
};
const PROJECT_LINES = [
  ["a/b", "1.png", false, sha(A)],
  ["é", "1.png", true, sha(B)],
];
const projectFiles = (manifest = MANIFEST, features = [1, 2, 3, 4]) => [
  ["manifest.json", JSON.stringify(manifest)],
  ["a_b/1.jpg", A, { method: 0 }],
  ["é/1.jpg", B],
  ["features.f32", Float32Array.from(features).buffer],
];

// Packed by Info-ZIP and 7-Zip. The first file repeats itself from further back than Deflate reaches.
const FAR = Buffer.concat([picture(0, 0, 8), Buffer.alloc(40_000), picture(0, 0, 8)]);
const packedElsewhere = (name) => [
  readFileSync(`tests/fixtures/${name}.zip`),
  [
    ["a", "1.bmp", false, sha(FAR)],
    ["b", "1.bmp", false, sha(B)],
  ],
];

const GOOD = {
  "a Zip64 zip": packedElsewhere("zip64"),
  "a Deflate64 zip": packedElsewhere("deflate64"),
  "a zip of folders": [
    zipOf([
      ["train/a/1.bmp", A],
      ["test/a/1.bmp", B, { method: 0 }],
    ]),
    [
      ["a", "1.bmp", false, sha(A)],
      ["a", "1.bmp", true, sha(B)],
    ],
  ],
  "a Teachable Machine project": [
    teachableMachine(["z/y", "a-!-b"], 1),
    [
      ["z/y", "z/y-0.jpg", false, sha(picture(0, 0))],
      ["a-!-b", "a-!-b-0.jpg", false, sha(picture(1, 0))],
    ],
  ],
  "a project file": [zipOf(projectFiles()), PROJECT_LINES],
};

/** A sentence of our own, not a library's or the engine's. */
const EXPLAINED = /^(This (archive|zip|file|project|is)|That would make|It unpacks) .*[.?]$/s;

for (const [name, [bytes, lines]] of Object.entries(GOOD)) {
  // The timeout turns a reader that never answers into a failure.
  describe(name, { timeout: 300_000 }, () => {
    test("reads as it was written", async () => assert.deepEqual(await read(bytes), lines));

    test("is refused when cut anywhere", () => {
      const property = fc.asyncProperty(cut(bytes), (start) =>
        assert.rejects(read(start), { message: EXPLAINED }),
      );
      return fc.assert(property, { seed: 1, numRuns: 60 });
    });

    test("is refused or reads the same when altered", async () => {
      let refused = 0;
      const property = fc.asyncProperty(
        fc.oneof(flipped(bytes), spliced(bytes)),
        async (altered) => {
          const outcome = await read(altered).catch((error) => error);
          if (!(outcome instanceof Error)) return assert.deepEqual(outcome, lines);
          assert.match(outcome.message, EXPLAINED);
          refused++;
        },
      );
      await fc.assert(property, { seed: 1, numRuns: 400 });
      assert.ok(refused > 100);
    });
  });
}

test("a manifest with any one value replaced opens with both photos or is refused", () => {
  const places = (value, path) =>
    Object.entries(typeof value === "object" ? value : {}).flatMap(([key, inner]) => [
      [...path, key],
      ...places(inner, [...path, key]),
    ]);
  const place = fc.constantFrom(...places(MANIFEST, []).filter(([key]) => key !== "format"));
  const property = fc.asyncProperty(place, fc.jsonValue({ maxDepth: 1 }), async (path, value) => {
    const manifest = structuredClone(MANIFEST);
    path.slice(0, -1).reduce((inner, key) => inner[key], manifest)[path.at(-1)] = value;
    const outcome = await read(zipOf(projectFiles(manifest))).catch((error) => error);
    if (outcome instanceof Error) assert.match(outcome.message, EXPLAINED);
    else assert.equal(outcome.length, 2);
  });
  return fc.assert(property, { seed: 1, numRuns: 300 });
});

const opened = async (bytes) => {
  const { manifest, files } = (await examined(bytes)).project;
  return readProjectFile(manifest, files);
};

test("a project file carries the pile, and all that is known of each photo", async () => {
  const facts = { recording: "r", labelSource: "random", confirmed: true, keptInTest: true };
  const photos = [
    { id: sha(A), name: "1.png", path: "x/1.png", heldOut: true, order: 0, ...facts },
    { id: sha(B), name: "2.png", path: "y/2.png", heldOut: false, order: 1 },
  ];
  const file = await writeProjectFile({
    name: "Two",
    kind: "auto",
    classes: new Map([["c", { id: "c", name: "__MACOSX", order: 0 }]]),
    photos: new Map([
      [sha(A), { ...photos[0], classId: "c", copy: new Blob([A]) }],
      [sha(B), { ...photos[1], classId: undefined, copy: new Blob([B]) }],
    ]),
  });
  const project = await opened(file);
  const [labelled, unlabelled] = project.photos.values();
  assert.equal(project.kind, "auto");
  assert.equal(project.classes.get(labelled.classId).name, "__MACOSX");
  assert.equal(unlabelled.classId, undefined);
  assert.deepEqual(
    [labelled, unlabelled].map(({ copy: _copy, classId: _id, ...rest }) => rest),
    photos,
  );
});

test("a project file that the first release wrote opens whole, with its class __MACOSX", async () => {
  const { name, kind, classes, photos } = await opened(
    readFileSync("tests/fixtures/released-1.whisker.zip"),
  );
  const sizes = Array.from(classes.values(), (each) => {
    const members = [...photos.values()].filter(({ classId }) => classId === each.id);
    return [each.name, members.length, members.filter(({ heldOut }) => heldOut).length];
  });
  assert.deepEqual([name, kind], ["Released", "fast"]);
  assert.deepEqual(sizes, [
    ["__MACOSX", 3, 1],
    ["Fisch 🐟", 3, 1],
    ["Class 3", 0, 0],
  ]);
});

test("a project file opens after a Mac has unpacked it and packed it again", async () => {
  const repacked = projectFiles().flatMap(([path, content]) => [
    [`Two/${path.normalize("NFD")}`, content],
    [`__MACOSX/Two/._${path}`, "fork"],
  ]);
  assert.deepEqual(await read(zipOf(repacked)), PROJECT_LINES);
});

test("backslashes separate folders, but not inside a Shift JIS letter", async () => {
  const classesOf = async (...paths) =>
    (await read(zipOf(paths.map((path) => [path, A])))).map(([name]) => name);
  assert.deepEqual(await classesOf("x\\a\\1.jpg", "x\\b\\1.jpg"), ["a", "b"]);
  const tables = ["\x95\\a/1.jpg", "\x95\\b/1.jpg"].map((path) => Buffer.from(path, "latin1"));
  assert.deepEqual(await classesOf(...tables), ["表a", "表b"]);
});

test("names that only claim to be UTF-8 stay apart", async () => {
  const files = ["\xe8/1.jpg", "\xe9/1.jpg"].map((path) => Buffer.from(path, "latin1"));
  const lines = await read(zipOf(files.map((path) => [path, A, { flags: 0x800 }])));
  assert.equal(new Set(lines.map(([name]) => name)).size, 2);
});

test("a large file in a zip is read whole, and one past the limit is not read", async () => {
  const large = picture(0, 0, 1700);
  const files = [
    ["a/large.bmp", large, { method: 0 }],
    ["a/huge.bmp", A, { size: 2 ** 28 + 1 }],
  ];
  const [within, past] = await openZip(given(zipOf(files)));
  assert.equal(await shaOf(await within.read()), sha(large));
  await assert.rejects(past.read(), /more than 256 MB/);
});

const folders = classFolders(["a", "b"], 1);
const misstating = (overrides) => zipOf([...folders, ["b/x.bmp", A, overrides]]);
const manyClasses = Array.from({ length: 126 }, (_, at) => ({ name: `${at}`, photos: [] }));

const REFUSALS = {
  "a password": [() => misstating({ flags: 1 }), /password/],
  "LZMA compression": [() => misstating({ method: 14 }), /kind of compression/],
  "a wrong checksum": [() => misstating({ crc: 1 }), /damaged: “b\/x.bmp”/],
  "a file larger than it says": [() => misstating({ size: 10 }), /damaged: “b\/x.bmp”/],
  "more files than it counts": [
    () => {
      const zip = zipOf(folders);
      for (const fromEnd of [14, 12]) zip.writeUInt16LE(1, zip.length - fromEnd);
      return zip;
    },
    /damaged: its list of files/,
  ],
  "too much expansion": [() => misstating({ size: 4e9 }), /100 times its size/],
  "too many files": [
    () => zipOf(Array.from({ length: 50_001 }, (_, at) => [`${at}`, "", { method: 0 }])),
    /more than 50,000 files/,
  ],
  "nothing in it": [() => zipOf([]), /holds no photos/],
  "only text": [() => zipOf([["a/notes.txt", "hello"]]), /holds no photos/],
  "a document": [
    () =>
      zipOf([
        ["[Content_Types].xml", ""],
        ["word/media/1.png", A],
      ]),
    /document/,
  ],
  "an exported model": [
    () =>
      zipOf([
        ["model.json", "{}"],
        ["weights.bin", ""],
      ]),
    /exported model/,
  ],
  poses: [() => teachableMachine(["a"], 1, { type: "pose" }), /not for images/],
  "a newer format": [() => zipOf(projectFiles({ ...MANIFEST, version: 3 })), /newer Whisker/],
  "a broken manifest": [() => zipOf(projectFiles().with(0, ["manifest.json", "{"])), /damaged/],
  "a missing photo": [() => zipOf(projectFiles().toSpliced(1, 1)), /“a_b\/1.jpg” is missing/],
  "a swapped photo": [() => zipOf(projectFiles().with(1, ["a_b/1.jpg", B])), /not the photo/],
  "too few features": [() => zipOf(projectFiles(MANIFEST, [1, 2, 3])), /do not fit/],
  "features that are not numbers": [() => zipOf(projectFiles(MANIFEST, [1, 2, 3, NaN])), /numbers/],
  "too many photos": [
    () => {
      const photos = Array.from({ length: 20_001 }, () => MANIFEST.classes[0].photos[0]);
      return zipOf(projectFiles({ ...MANIFEST, classes: [{ name: "a", photos }] }));
    },
    /20,001 photos.*up to 20,000/,
  ],
  "too many classes": [
    () => zipOf(projectFiles({ ...MANIFEST, classes: manyClasses })),
    /126 classes.*up to 125/,
  ],
};

for (const [name, [make, message]] of Object.entries(REFUSALS)) {
  test(`a zip with ${name} is refused with the reason`, () =>
    assert.rejects(read(make()), { message }));
}
