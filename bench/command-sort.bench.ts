// `sort` of camera-size JPEGs, against the documented Python script on all cores.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve } from "node:path";
import { ensurePython } from "../scripts/setup/python.ts";
import { inSeconds, linksTo, scaled, timed, train, whisker } from "./support/command.ts";
import { testData } from "./support/peer.ts";
import { report } from "./support/report.ts";

const PHOTO = testData("data/formats/jpeg/camera_iphone.jpg");
const count = scaled(5000);
/** The script would take many minutes over them all. Its pace is steady, so it gets a sample. */
const sample = Math.min(count, 40 * availableParallelism());

const { model } = train(testData("data/photos/flowers/train"));
const beside = dirname(model);
copyFileSync(PHOTO, join(beside, "photo.jpg"));

const answers = join(beside, "answers.csv");
const ours = whisker("sort", linksTo([PHOTO], count), "--model", model, "--out", answers);
const script = ["bench/support/sort_snippet.py", "www/export/snippets/python.txt"].map((path) =>
  resolve(path),
);
const peer = JSON.parse(
  timed(await ensurePython(), [...script, linksTo([PHOTO], sample)], { cwd: beside }).stdout,
);

const rows = readFileSync(answers, "utf8").trim().split("\r\n").slice(1);
assert.equal(rows.length, count);
assert.deepEqual(new Set(rows.map((row) => row.split(",")[1])), new Set(peer.labels));

const theirs = (peer.seconds / sample) * count;
report({
  name: `sort of ${count} camera-size JPEGs, against the Python script on all cores`,
  value: theirs / ours.seconds,
  unit: "×",
  floor: 2,
  goal: 4,
  detail: `${inSeconds(ours.seconds)} for the whole process and ${ours.megabytes.toFixed(0)} MB, against ${inSeconds(theirs)}, from ${inSeconds(peer.seconds)} for ${sample} photos without the script's start`,
});
