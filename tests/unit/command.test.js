// `train` and `sort`, as built. tests/e2e/package.test.js runs them from the tarball.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { folderOf, teachableMachine, zipOf } from "../support/archives.js";
import { COMMAND, isolated, rowsOf, whisker } from "../support/command.js";
import { pattern, patternFolders } from "../support/patterns.js";

const NAMES = ["Ratón", "=1+1"];
const PHOTOS = patternFolders(NAMES, 8, { under: "photos/" });
const TRAIN = ["--out", "model.onnx", "--features", "pixels"];
const CUT_PHOTO = pattern(0, 1).subarray(0, 100);

const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();

async function trained(cwd, args, env) {
  const { status, stdout, stderr } = await whisker(
    cwd,
    ["train", ...args, ...TRAIN, "--json"],
    env,
  );
  assert.ok(stdout, stderr);
  return {
    status,
    stderr,
    report: JSON.parse(stdout),
    model: readFileSync(join(cwd, "model.onnx")),
  };
}

describe("train", () => {
  test("tells its reading and its report, and goes on past a bad file", async () => {
    const cwd = folderOf([
      ...patternFolders(NAMES, 8, { under: "photos/train/" }),
      ...patternFolders(NAMES, 3, { under: "photos/test/", firstSeed: 50 }),
      ["photos/train/Ratón/cut.bmp", CUT_PHOTO],
      ["photos/train/Ratón/again.bmp", pattern(0, 0)],
    ]);
    const { status, stdout, stderr } = await whisker(cwd, [
      "train",
      "photos",
      ...TRAIN,
      "--report",
      "out/report.json",
    ]);
    assert.equal(status, 3);
    assert.match(stderr, /=1\+1 +8 +3\n/);
    assert.match(stderr, /cut\.bmp: /);
    assert.match(stdout, /100%/);
    const report = JSON.parse(readFileSync(join(cwd, "out/report.json"), "utf8"));
    assert.deepEqual(report.labels.toSorted(), NAMES.toSorted());
    assert.deepEqual(
      [report.photos.length, report.unread.length, report.duplicates.length],
      [22, 1, 1],
    );
    assert.deepEqual(readdirSync(cwd).sort(), ["model.onnx", "out", "photos"]);
  });

  test("gives one model from a folder, a zip, a tar.gz, and photos with a table", async () => {
    const rows = PHOTOS.map(([path]) => path.split("/").slice(1).reverse().join(","));
    const cwd = folderOf([
      ...PHOTOS,
      ["photos.zip", zipOf(PHOTOS)],
      ...PHOTOS.map(([path, bytes]) => [`loose/${path.split("/").at(-1)}`, bytes]),
      ["labels.csv", ["file,label", ...rows].join("\n")],
    ]);
    assert.equal(spawnSync("tar", ["-czf", "photos.tar.gz", "photos"], { cwd }).status, 0);
    const answers = [];
    for (const inputs of [["photos"], ["photos.zip"], ["photos.tar.gz"], ["loose", "labels.csv"]]) {
      assert.equal((await trained(cwd, inputs)).status, 0);
      const { stdout } = await whisker(cwd, ["sort", "loose", "--model", "model.onnx"]);
      answers.push(
        rowsOf(stdout).map(([, label, probability]) => [label, Number(probability).toFixed(3)]),
      );
    }
    assert.equal(answers[0].length, PHOTOS.length);
    for (const each of answers) assert.deepEqual(each, answers[0]);
  });

  test("takes a Teachable Machine project", async () => {
    const { report } = await trained(folderOf([["a.tm", teachableMachine(["2", "0"], 4)]]), [
      "a.tm",
    ]);
    assert.deepEqual(report.labels, ["2", "0"]);
  });

  test("reads only what is new, whatever it is called, and mends a damaged cache", async () => {
    const [cwd, env] = [folderOf(PHOTOS), isolated()];
    const first = await trained(cwd, ["photos"], env);
    assert.deepEqual(first.report.cache, { cached: 0, computed: 16 });

    const root = join(env.XDG_CACHE_HOME, "whisker-classifier/features");
    const entry = join(
      root,
      filesIn(root).find((name) => name.endsWith(".pixels")),
    );
    writeFileSync(entry, readFileSync(entry).fill(0, 5000, 6000));
    renameSync(join(cwd, "photos"), join(cwd, "moved"));
    const second = await trained(cwd, ["moved"], env);
    assert.deepEqual(second.report.cache, { cached: 15, computed: 1 });
    assert.ok(second.model.equals(first.model));

    writeFileSync(join(cwd, "moved/Ratón/0-0.bmp"), pattern(0, 77));
    assert.deepEqual((await trained(cwd, ["moved"], env)).report.cache, {
      cached: 15,
      computed: 1,
    });
  });

  test("when interrupted, leaves the old model, and resumes", async () => {
    const many = patternFolders(NAMES, 150, { under: "photos/" });
    const [cwd, env] = [folderOf([...many, ["model.onnx", "old"]]), isolated()];
    const child = spawn(process.execPath, [COMMAND, "train", "photos", ...TRAIN], {
      cwd,
      env,
      stdio: "ignore",
    });
    const ended = once(child, "exit");
    const hasBegun = () => filesIn(env.XDG_CACHE_HOME).some((name) => name.endsWith(".pixels"));
    while (child.exitCode === null && !hasBegun()) await pause(5);
    child.kill("SIGINT");
    assert.equal((await ended)[0], 130);
    assert.deepEqual(readdirSync(cwd).sort(), ["model.onnx", "photos"]);
    assert.equal(readFileSync(join(cwd, "model.onnx"), "utf8"), "old");
    assert.ok((await trained(cwd, ["photos"], env)).report.cache.cached > 0);
  });

  test("names what is wrong, with a status to match, and writes nothing", async () => {
    const cwd = folderOf([
      ...PHOTOS,
      ["cut.zip", zipOf(PHOTOS).subarray(0, 900)],
      ["notes/a.txt", "a"],
    ]);
    const before = filesIn(cwd);
    for (const [args, status, message] of [
      [["train", "photos"], 2, /--out model\.onnx/],
      [["train", "photos", "--out", "m.onnx", "--features", "best"], 2, /not “best”/],
      [["train", "photos", ...TRAIN, "--reading", "nonsense"], 2, /--reading/],
      [["train", "cut.zip", "--out", "cut.zip"], 2, /not an input/],
      [["trian"], 2, /not a command/],
      [["train", "absent", ...TRAIN], 1, /Cannot open absent: no such file/],
      [["train", "photos", "cut.zip", ...TRAIN], 1, /cut\.zip/],
      [["train", "notes", ...TRAIN], 1, /photos/],
      [["train", "photos/Ratón", ...TRAIN], 1, /two classes/],
      [["train", "photos", "--out", "notes"], 1, /Cannot write notes/],
      [["train", "photos", "--out", "m.onnx", "--features", "sharp"], 1, /WHISKER_WEIGHTS/],
      [["sort", "photos", "--model", "cut.zip", "--out", "a.csv"], 1, /Cannot load cut\.zip/],
      [["sort", "photos", "--colour"], 2, /sort --help/],
    ]) {
      const run = await whisker(cwd, args);
      assert.deepEqual([run.status, run.stdout], [status, ""], `${args}: ${run.stderr}`);
      assert.match(run.stderr, message);
    }
    assert.deepEqual(filesIn(cwd), before);
  });
});

describe("sort", () => {
  let model;
  before(async () => {
    const cwd = folderOf(PHOTOS);
    await trained(cwd, ["photos"]);
    model = ["--model", join(cwd, "model.onnx")];
  });

  test("writes the page's CSV in the files' order, and names what it could not read", async () => {
    const cwd = folderOf([
      ["new/b/1.bmp", pattern(1, 1)],
      ["new/a.bmp", pattern(0, 1)],
      ["new/cut.bmp", CUT_PHOTO],
      ["new/notes.txt", "Not a photo"],
      ["new/.hidden/1.bmp", pattern(0, 2)],
    ]);
    symlinkSync("..", join(cwd, "new/b/loop"));
    const { status, stdout, stderr } = await whisker(cwd, [
      "sort",
      "new",
      ...model,
      "--out",
      "a.csv",
    ]);
    assert.deepEqual([status, stdout], [3, ""]);
    assert.match(
      stderr,
      /new\/cut\.bmp: .*\nSorted 2 photos.* 1 file could not be read.* 1 file that is not a photo/,
    );
    const csv = readFileSync(join(cwd, "a.csv"), "utf8");
    assert.ok(csv.startsWith("\ufefffile,label,probability,unsure,corrected\r\n"));
    assert.deepEqual(
      rowsOf(csv).map((row) => row.slice(0, 2)),
      [
        ["new/a.bmp", "Ratón"],
        ["new/b/1.bmp", "'=1+1"],
      ],
    );
  });

  test("copies into class folders, replacing nothing and repeating nothing", async () => {
    const cwd = folderOf([
      ["new/x/a.bmp", pattern(0, 1)],
      ["new/y/a.bmp", pattern(0, 2)],
      ["new/y/b.bmp", pattern(1, 1)],
    ]);
    const sorted = join(cwd, "new/sorted");
    mkdirSync(join(sorted, "Ratón"), { recursive: true });
    writeFileSync(join(sorted, "Ratón/a.bmp"), "mine");
    for (const _ of ["first", "again"]) {
      const { status, stdout } = await whisker(cwd, ["sort", "new", ...model, "--copy-to", sorted]);
      assert.deepEqual([status, rowsOf(stdout).length], [0, 3]);
    }
    const copies = filesIn(sorted).filter((path) => path.includes("/"));
    assert.deepEqual(
      Object.fromEntries(copies.map((path) => [path, readFileSync(join(sorted, path))])),
      {
        "=1+1/b.bmp": pattern(1, 1),
        "Ratón/a.bmp": Buffer.from("mine"),
        "Ratón/a (2).bmp": pattern(0, 1),
        "Ratón/a (3).bmp": pattern(0, 2),
      },
    );
  });

  test("shows its progress on a terminal", () => {
    const inTerminal = [
      "-c",
      "import pty, sys; pty.spawn(sys.argv[1:])",
      process.execPath,
      COMMAND,
    ];
    const options = {
      cwd: folderOf(PHOTOS),
      env: { ...process.env, TERM: "xterm" },
      encoding: "utf8",
    };
    const { stdout } = spawnSync(
      "python3",
      [...inTerminal, "sort", "photos", ...model, "--out", "a.csv"],
      options,
    );
    assert.match(stdout, /Sorting: \d+ of 16/);
  });
});

test("each command has its own help", async () => {
  for (const name of ["train", "sort", "weights"]) {
    const { status, stdout } = await whisker(".", [name, "--help"]);
    assert.equal(status, 0);
    assert.ok(stdout.startsWith(`Usage: whisker-classifier ${name} `));
  }
});
