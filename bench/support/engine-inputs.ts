// What the `engines` suite gives to each interface. Making it is slow, so it is kept in target/.
import { copyFileSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { sort } from "d3-array";
import { ensurePython } from "../../scripts/setup/python.ts";
import { newFolder, timed } from "./command.ts";
import { testData } from "./peer.ts";
import { photosUnder } from "./photo-pages.ts";
import type { Labelled } from "./teach-page.ts";

const FOLDER = resolve("target/bench-engines");
const MAKING = { timeout: 600_000 };

async function made(name: string, script: string, args: (out: string) => string[]) {
  const [path, partial] = [join(FOLDER, name), join(FOLDER, `partial-${name}`)];
  if (existsSync(path)) return path;
  mkdirSync(FOLDER, { recursive: true });
  rmSync(partial, { recursive: true, force: true });
  timed(await ensurePython(), [join("bench/support", script), ...args(partial)], MAKING);
  renameSync(partial, path);
  return path;
}

/** Different photos of flowers and of trash, in 11 classes, shuffled. */
export async function variedPhotos(count: number): Promise<Labelled[]> {
  const tasks = ["flowers", "trashnet"].map((task) => testData("data/photos", task));
  const folder = await made(`${count}-photos`, "vary_photos.py", (out) => [
    String(count),
    out,
    ...tasks,
  ]);
  const paths = sort(photosUnder(folder), (path) => basename(path));
  return paths.map((path) => ({ path, label: basename(dirname(path)) }));
}

export function video(seconds: number): Promise<string> {
  const photo = testData("data/formats/jpeg/camera_iphone.jpg");
  return made(`${seconds}-seconds.webm`, "pan_video.py", (out) => [photo, String(seconds), out]);
}

/** One folder of loose photos, with a table that gives their labels. */
export function besideTable(photos: Labelled[]): string {
  const folder = newFolder();
  for (const { path } of photos) copyFileSync(path, join(folder, basename(path)));
  const rows = photos.map(({ path, label }) => `${basename(path)},${label}\n`);
  writeFileSync(join(folder, "labels.csv"), `file,label\n${rows.join("")}`);
  return folder;
}
