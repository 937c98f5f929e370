// Installs and runs the package as a user would, in folders outside the checkout.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { folderOf, newFolder } from "./archives.js";

// `npm test` passes its own settings down, which a user's shell would not have.
const shell = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cache)$)|NODE_TEST)/.test(name),
  ),
);

/** Builds start from this checkout's compiled dependencies and tools, which saves minutes. */
export const WARM_BUILD = {
  CARGO_TARGET_DIR: resolve(process.env.CARGO_TARGET_DIR ?? "target"),
  PATH: `${resolve("target/tools/bin")}${delimiter}${process.env.PATH}`,
};

export const NO_RUST = {
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !existsSync(join(folder, "cargo")) || existsSync(join(folder, "node")))
    .join(delimiter),
};

/** What a command prints. It throws, with all the output, if the command fails. */
export async function run(cwd, [command, ...args], env = {}) {
  const options = { cwd, env: { ...shell, ...env }, maxBuffer: 1e8 };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    error.message += error.stdout ?? "";
    throw error;
  });
  return stdout.trim();
}

/** A new folder with those of the listed files that exist. */
export function copyOf(listing) {
  const folder = newFolder();
  for (const file of listing.split("\n").filter(existsSync))
    cpSync(file, join(folder, file), { recursive: true });
  return folder;
}

/** A new project with the package from `source` installed. */
export async function projectWith(source, env) {
  const project = folderOf([["package.json", '{ "type": "module", "private": true }']]);
  await run(project, ["npm", "install", "--no-audit", "--prefer-offline", source], env);
  return project;
}

export const commandIn = (project) => join(project, "node_modules/.bin/whisker-classifier");

/** Starts the installed command. `waitFor(pattern)` reads its output up to the next match. */
export function startCommand(t, project, args, env) {
  const options = { cwd: project, env: { ...shell, ...env }, stdio: ["ignore", "pipe", "ignore"] };
  const child = spawn(commandIn(project), args, options);
  const ended = once(child, "close");
  const stop = () => {
    child.kill();
    return ended;
  };
  t.after(stop);
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function waitFor(pattern) {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const match = pattern.exec(line.value);
      if (match) return match[0];
    }
    throw new Error(`The command ended without printing ${pattern}`);
  }
  return { waitFor, stop };
}

/** Makes a folder a git repository with one commit. */
export async function commitAll(folder) {
  const author = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"];
  for (const step of [["init"], ["add", "."], [...author, "commit", "--no-gpg-sign", "-m", "Copy"]])
    await run(folder, ["git", ...step]);
}
