// What the command's suites share: folders of photos, and whole processes timed from outside.
import { spawnSync } from "node:child_process";
import { copyFileSync, linkSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { testData } from "./peer.ts";
import { photosUnder } from "./photo-pages.ts";

/** `WHISKER_BENCH_SCALE=0.02` tries a suite out. Only the full size gives the figures of record. */
export const scaled = (photos: number): number =>
  Math.max(10, Math.round(photos * Number(process.env.WHISKER_BENCH_SCALE ?? 1)));

const scratch = mkdtempSync(join(tmpdir(), "whisker-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

export const newFolder = (): string => mkdtempSync(join(scratch, "files-"));

export function timed(
  command: string,
  args: string[],
  options: { cwd?: string; timeout?: number } = {},
) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(command, args, { ...options, encoding: "utf8" });
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stderr}`);
  return { seconds: (performance.now() - start) / 1000, stdout, stderr };
}

const TELL_PEAK = `data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))`;

/** Runs the built command. Its peak memory includes the workers', which are threads. */
export function whisker(...args: string[]) {
  const run = timed(process.execPath, [
    "--import",
    TELL_PEAK,
    resolve("pkg/bin/command.js"),
    ...args,
  ]);
  return { ...run, megabytes: Number(run.stderr.trim().split("\n").at(-1)) / 1024 };
}

/** Trains on `fast`. The features are cached in `data`. */
export function train(photos: string, data = newFolder()) {
  const model = join(newFolder(), "model.onnx");
  return {
    ...whisker("train", photos, "--out", model, "--features", "fast", "--data", data),
    model,
  };
}

/** All 750 flowers, in a folder for each class. */
export function flowers(): string {
  const folder = newFolder();
  for (const [index, path] of photosUnder(testData("data/photos/flowers")).entries()) {
    const to = join(folder, basename(dirname(path)));
    mkdirSync(to, { recursive: true });
    copyFileSync(path, join(to, `${index}.jpg`));
  }
  return folder;
}

/** One folder of `count` hard links to copies of `photos`. `sort` keeps nothing, so each is read in full. */
export function linksTo(photos: string[], count: number): string {
  const [copies, folder] = [newFolder(), newFolder()];
  for (const [index, path] of photos.entries()) copyFileSync(path, join(copies, String(index)));
  for (let index = 0; index < count; index++)
    linkSync(join(copies, String(index % photos.length)), join(folder, `${index}.jpg`));
  return folder;
}

export const inSeconds = (seconds: number): string => `${seconds.toFixed(1)} s`;
