import { dirname } from "node:path";
import { cargoMetadata } from "../setup/cargo.ts";
import { output, SetupError } from "../setup/shell.ts";
import { WASM_TARGET } from "../setup/tools.ts";
import { type Dependency, textsOf } from "./dependency.ts";

interface Crate {
  name: string;
  version: string;
  source: string | null;
  license: string | null;
  repository: string | null;
  authors: string[];
  manifest_path: string;
}

/** The crates that are compiled into any of the wasm modules. */
export function shippedCrates(): Dependency[] {
  const tree = output("cargo", [
    ...["tree", "--locked", "--all-features", "--target", WASM_TARGET],
    ...["--edges=normal,no-proc-macro", "--prefix=none", "--format={p}"],
  ]);
  if (!tree) throw new SetupError("`cargo tree` failed. Run it to see why.");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const options = ["--all-features", "--filter-platform", WASM_TARGET];
  return cargoMetadata<{ packages: Crate[] }>(options)
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map(({ name, version, license, repository, authors, manifest_path }) => ({
      name,
      version,
      licence: license ?? "its own licence",
      address: repository ?? "",
      authors,
      texts: textsOf(dirname(manifest_path), license ?? ""),
    }));
}
