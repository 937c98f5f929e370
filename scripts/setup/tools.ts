import { cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { cargoHome } from "./cargo.ts";
import { announce, output, run, SetupError } from "./shell.ts";

export const WASM_TARGET = "wasm32-unknown-unknown";

const PRIVATE_TOOLS = resolve("target/tools");

/** Builds a tool with light optimisation, which takes a fraction of the usual time. */
function cargoInstall(args: string[], optimisation: string): void {
  announce(`Building ${args[0]}, once (a few minutes)`);
  run("cargo", ["install", "--locked", ...args], {
    CARGO_PROFILE_RELEASE_OPT_LEVEL: optimisation,
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_RELEASE_CODEGEN_UNITS: "16",
  });
}

/** The wasm target, and the `wasm-bindgen` command at exactly the crate's version. */
export function ensureWasmTools(): void {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]);
  if (!libraries) throw new SetupError("Rust is missing. Install it from https://rustup.rs.");
  if (!existsSync(libraries)) run("rustup", ["target", "add", WASM_TARGET]);

  process.env.PATH = `${resolve(PRIVATE_TOOLS, "bin")}${delimiter}${process.env.PATH}`;
  const lock = readFileSync("Cargo.lock", "utf8");
  const wanted = /name = "wasm-bindgen"\s+version = "(.+?)"/.exec(lock)?.[1];
  const found = output("wasm-bindgen", ["--version"]);
  if (found === `wasm-bindgen ${wanted}`) return;
  // Another project may rely on the version that is installed, so that one stays.
  const root = found ? ["--root", PRIVATE_TOOLS] : [];
  const programs = ["--bin", "wasm-bindgen", "--bin", "wasm-bindgen-test-runner"];
  cargoInstall([`wasm-bindgen-cli@${wanted}`, ...programs, ...root], "1");
}

/** On a CI machine that has micromamba, conda-forge's builds save minutes of compiling. */
function copyPrebuilt(tools: [name: string, version: string][]): void {
  if (!process.env.CI || !tools.length || !output("micromamba", ["--version"])) return;
  announce("Getting the test tools from conda-forge");
  const place = resolve("target/prebuilt");
  const wanted = tools.map((tool) => tool.join("="));
  const create = ["create", "--yes", "--prefix", place, "--channel", "conda-forge", ...wanted];
  if (output("micromamba", create) === undefined) return;
  for (const [name] of tools) cpSync(join(place, "bin", name), join(cargoHome(), "bin", name));
}

/** What `wasm-pack test --headless --firefox` needs besides Firefox. */
export function ensureWasmTestTools(): void {
  const versions = Object.entries({ "wasm-pack": "0.14.0", geckodriver: "0.37.1" });
  const missing = () => versions.filter(([tool]) => !output(tool, ["--version"]));
  copyPrebuilt(missing());
  for (const [tool, version] of missing()) cargoInstall([`${tool}@${version}`], "0");
}
