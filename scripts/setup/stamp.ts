import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";

const STAMPS = "target/stamps";

function filesUnder(path: string): string[] {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path).flatMap((name) => filesUnder(join(path, name)));
}

function fingerprint(paths: string[]): string {
  const hash = createHash("sha256");
  for (const file of paths.flatMap(filesUnder).sort()) hash.update(file).update(readFileSync(file));
  return hash.digest("hex");
}

interface Step {
  inputs: string[];
  /** Whatever else the result depends on. */
  settings?: unknown;
  outputs: string[];
}

/** Runs `make` unless the step's files and settings are as they were when it last succeeded. */
export async function unlessFresh(
  name: string,
  { inputs, settings, outputs }: Step,
  make: () => void | Promise<void>,
): Promise<void> {
  const stamp = join(STAMPS, name);
  const before = fingerprint(inputs) + (JSON.stringify(settings) ?? "");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === before + fingerprint(outputs)) return;
  rmSync(stamp, { force: true });
  await make();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, before + fingerprint(outputs));
}
