import { spawnSync } from "node:child_process";
import { announce, SetupError } from "../../library/node/setup.ts";

export { announce, SetupError };

/** Runs a command with its output on show, and throws if it fails. */
export function run(command: string, args: string[], env: NodeJS.ProcessEnv = {}): void {
  const result = spawnSync(command, args, { stdio: "inherit", env: { ...process.env, ...env } });
  if (result.status !== 0) {
    const cause = result.error ? `: ${result.error.message}` : "";
    throw new SetupError(`\`${[command, ...args].join(" ")}\` failed${cause}`);
  }
}

/** What a command prints, or undefined if it is missing or fails. */
export function output(command: string, args: string[]): string | undefined {
  const result = spawnSync(command, args, { encoding: "utf8", maxBuffer: 1e8 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}
