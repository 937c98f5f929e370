import { buildPackage } from "./package/assemble.ts";
import { wasmEnvironment } from "./setup/cargo.ts";
import { announce, run } from "./setup/shell.ts";
import { WASM_TARGET } from "./setup/tools.ts";
import { buildWasm } from "./setup/wasm.ts";

// The page and the benchmarks use the generated types.
await buildWasm();
await buildPackage();

announce("Checking TypeScript");
run("npx", ["biome", "ci", "--error-on-warnings"]);
run("npx", ["tsc"]);

announce("Checking Rust");
run("cargo", ["fmt", "--check"]);
const clippy = ["clippy", "--locked", "--all-targets"];
run("cargo", [...clippy, "--", "-D", "warnings"]);
run("cargo", [...clippy, "--target", WASM_TARGET, "--", "-D", "warnings"], wasmEnvironment());
