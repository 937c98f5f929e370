import { execFileSync } from "node:child_process";
import { fileOf, zipOf } from "./archives.js";
import { all, id, idle, upload } from "./page.js";
import { pattern } from "./patterns.js";
import { downloaded, importFile } from "./teach.js";

export async function chooseFeatures(page, kind) {
  await page.select(id("features"), kind);
  await idle(page);
}

/** Opens Teach with a model of these `[path, bytes]` on raw pixels, which needs no weights. */
export async function taught(site, files, prepare) {
  const page = await site.open("#teach", prepare);
  await chooseFeatures(page, "pixels");
  await importFile(page, "classes.zip", zipOf(files));
  return page;
}

export const stage = async (page) => (await all(page, "model"))[0].stage;

/** The answers on show, by file. */
export const answers = async (page) =>
  Object.fromEntries((await all(page, "answer")).map((answer) => [answer.file, answer]));

/** Sorts one new photo of each look, called `new-<look>.bmp`. */
export async function sortLooks(page, looks) {
  const files = looks.map((look) => fileOf(`new-${look}.bmp`, pattern(look, 900)));
  await upload(page, "photo-input", files);
  return answers(page);
}

/** Clicks a download and has Python read it: `expression` gives JSON from `path`. */
async function readDownload(page, testId, expression) {
  const path = fileOf("download", (await downloaded(page, testId)).bytes);
  const script = `import csv, json, sys, zipfile\npath = sys.argv[1]\nprint(json.dumps(${expression}))`;
  return JSON.parse(execFileSync("python3", ["-c", script, path], { maxBuffer: 2 ** 26 }));
}

export const csvRows = (page) =>
  readDownload(
    page,
    "export-csv",
    `list(csv.reader(open(path, encoding="utf-8-sig", newline="")))`,
  );

/** The zip's files by path, in hexadecimal. Reading them checks their checksums. */
export const zipContents = (page) =>
  readDownload(
    page,
    "export-zip",
    "{name: z.read(name).hex() for z in [zipfile.ZipFile(path)] for name in z.namelist()}",
  );

/** For `site.open`: while `window.stalled` is a list, requests to train wait in it. */
export const watchTraining = (page) =>
  page.evaluateOnNewDocument(() => {
    const { postMessage } = Worker.prototype;
    window.trainings = 0;
    Worker.prototype.postMessage = function (...message) {
      const send = () => postMessage.apply(this, message);
      if (message[0].path?.[0] !== "train") return send();
      window.trainings++;
      window.trainer = this;
      return window.stalled ? window.stalled.push(send) : send();
    };
  });

export const stallTraining = (page) => page.evaluate("window.stalled = []");

export const trainingStalled = (page, count = 1) =>
  page.waitForFunction(`window.stalled.length >= ${count}`);

export async function releaseTraining(page) {
  await page.evaluate(() => {
    for (const send of window.stalled.splice(0)) send();
    window.stalled = undefined;
  });
  await idle(page);
}
