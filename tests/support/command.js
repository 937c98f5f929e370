import { execFile } from "node:child_process";
import { resolve } from "node:path";
import { newFolder } from "./archives.js";

export const COMMAND = resolve("pkg/bin/command.js");

/** A cache of its own, and a folder without weights, which keeps the command from downloading. */
export const isolated = () => ({
  ...process.env,
  XDG_CACHE_HOME: newFolder(),
  WHISKER_WEIGHTS: newFolder(),
});

/** Runs the built command in `cwd`, whatever its exit status. */
export const whisker = (cwd, args, env = isolated()) =>
  new Promise((done) => {
    execFile(process.execPath, [COMMAND, ...args], { cwd, env }, (error, stdout, stderr) =>
      done({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

/** The rows of a CSV that has no quoted cells, without its header. */
export const rowsOf = (csv) =>
  csv
    .trimEnd()
    .split("\r\n")
    .slice(1)
    .map((line) => line.split(","));
