import { execFileSync } from "node:child_process";
import { fileOf, zipOf } from "./archives.js";
import { all, upload } from "./page.js";
import { pattern } from "./patterns.js";
import { downloaded, importFile, openTeach } from "./teach.js";

/** Opens Teach with a model of these `[path, bytes]`. */
export async function taught(site, files, prepare) {
  const page = await openTeach(site, prepare);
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

/** Has Python read a download: `expression` gives JSON from `path`. */
function readDownload({ bytes }, expression) {
  const path = fileOf("download", bytes);
  const script = `import csv, json, sys, zipfile\npath = sys.argv[1]\nprint(json.dumps(${expression}))`;
  return JSON.parse(execFileSync("python3", ["-c", script, path], { maxBuffer: 2 ** 26 }));
}

export const csvRows = async (page, button = "export-csv") =>
  readDownload(
    await downloaded(page, button),
    `list(csv.reader(open(path, encoding="utf-8-sig", newline="")))`,
  );

/** A downloaded zip's files by path, in hexadecimal. Reading them checks their checksums. */
export const unzipped = (download) =>
  readDownload(
    download,
    "{name: z.read(name).hex() for z in [zipfile.ZipFile(path)] for name in z.namelist()}",
  );

export const zipContents = async (page, button = "export-zip") =>
  unzipped(await downloaded(page, button));
