import { resolve } from "node:path";
import { announce, run } from "./shell.ts";
import { unlessFresh } from "./stamp.ts";

/** A Python environment of its own: by default, the references of the tests and benchmarks. */
export async function ensurePython(
  name = "python",
  requirements = "tests/requirements.txt",
): Promise<string> {
  const venv = resolve("target", name);
  const python = resolve(venv, process.platform === "win32" ? "Scripts" : "bin", "python");
  await unlessFresh(name, { inputs: [requirements], outputs: [`${venv}/pyvenv.cfg`] }, () => {
    announce(`Installing the Python packages in ${requirements}`);
    run("python3", ["-m", "venv", venv]);
    run(python, ["-m", "pip", "install", "--quiet", "--no-compile", "-r", requirements]);
  });
  return python;
}
