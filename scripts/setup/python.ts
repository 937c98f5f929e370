import { resolve } from "node:path";
import { announce, run } from "./shell.ts";
import { unlessFresh } from "./stamp.ts";

const VENV = resolve("target/python");
export const PYTHON = resolve(VENV, process.platform === "win32" ? "Scripts" : "bin", "python");

/** The outside references of the tests and benchmarks, in an environment of their own. */
export async function ensurePython(): Promise<string> {
  const requirements = "tests/requirements.txt";
  await unlessFresh("python", { inputs: [requirements], outputs: [`${VENV}/pyvenv.cfg`] }, () => {
    announce("Installing the Python references");
    run("python3", ["-m", "venv", VENV]);
    run(PYTHON, ["-m", "pip", "install", "--quiet", "--no-compile", "-r", requirements]);
  });
  return PYTHON;
}
