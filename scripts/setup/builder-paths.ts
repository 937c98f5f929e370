// Panic messages name source files by their full path, which would tell who built the module.
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cargoHome } from "./cargo.ts";
import { output } from "./shell.ts";

/** The folders outside the crate that rustc reads sources from. The crate's own paths are relative. */
function sourceFolders(buildFolder: string): string[] {
  const cargo = cargoHome();
  const registries = join(cargo, "registry", "src");
  return [
    ...(existsSync(registries) ? readdirSync(registries) : []).map((name) =>
      join(registries, name),
    ),
    join(cargo, "git", "checkouts"),
    join(output("rustc", ["--print", "sysroot"]) ?? cargo, "lib", "rustlib"),
    buildFolder,
  ];
}

/**
 * Overwrites those folders' names with as many slashes, so that no offset in the module moves.
 * `--remap-path-prefix` would do it too, but every plain `cargo` command would then rebuild it all.
 */
export function hideBuilderPaths(wasmFile: string, buildFolder: string): void {
  const bytes = readFileSync(wasmFile);
  for (const folder of sourceFolders(buildFolder))
    for (let at = bytes.indexOf(folder); at >= 0; at = bytes.indexOf(folder, at + 1))
      bytes.fill("/", at, at + Buffer.byteLength(folder));
  writeFileSync(wasmFile, bytes);
}
