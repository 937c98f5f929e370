// What the user's own Cargo settings change about a build.
import { homedir } from "node:os";
import { join } from "node:path";
import { output, SetupError } from "./shell.ts";

const SIMD = ["-C", "target-feature=+simd128"];

/**
 * Variables for a cargo command that builds wasm. Flags in the environment replace those of
 * .cargo/config.toml, so SIMD is added to them. A flag for this computer's processor is left out.
 */
export function wasmEnvironment(env = process.env): NodeJS.ProcessEnv {
  const given =
    env.CARGO_ENCODED_RUSTFLAGS?.replaceAll("\x1f", "\n") ??
    env.RUSTFLAGS?.replaceAll(/\s+/g, "\n");
  if (given === undefined) return {};
  const kept = given.replaceAll(/(-C\n?|--codegen[\n=])target[-_]cpu=.*/g, "").split("\n");
  return { CARGO_ENCODED_RUSTFLAGS: [...kept.filter(Boolean), ...SIMD].join("\x1f") };
}

/** What `cargo metadata` says. */
export function cargoMetadata<T>(options: string[]): T {
  const json = output("cargo", ["metadata", "--locked", "--format-version=1", ...options]);
  if (!json) throw new SetupError("`cargo metadata` failed. Run it to see why.");
  return JSON.parse(json);
}

/** Where Cargo builds, which `CARGO_TARGET_DIR` or `build.target-dir` may have moved. */
export const targetFolder = (): string =>
  cargoMetadata<{ target_directory: string }>(["--no-deps"]).target_directory;

export const cargoHome = (): string => process.env.CARGO_HOME ?? join(homedir(), ".cargo");
