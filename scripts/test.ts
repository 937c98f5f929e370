import { readdirSync } from "node:fs";
import { join } from "node:path";
import { prepareData } from "../library/node/data.ts";
import { findBrowser } from "./browser.ts";
import { wasmEnvironment } from "./setup/cargo.ts";
import { ensurePython } from "./setup/python.ts";
import { announce, run } from "./setup/shell.ts";
import { buildSite } from "./setup/site.ts";
import { ensureWasmTestTools, ensureWasmTools } from "./setup/tools.ts";

function nodeTests(folder: string): void {
  const files = readdirSync(folder).filter((name) => name.endsWith(".test.js"));
  const options = ["--import", "tsx", "--test", "--test-concurrency=2", "--test-reporter=spec"];
  run(process.execPath, [...options, ...files.map((name) => join(folder, name))]);
}

findBrowser("chromium");
findBrowser("firefox");
ensureWasmTools();
ensureWasmTestTools();
await ensurePython();
await buildSite();
await prepareData("data");

announce("Rust, natively");
run("cargo", ["test", "--locked"]);
announce("Rust, as wasm in Firefox");
run("wasm-pack", ["test", "--headless", "--firefox"], {
  ...wasmEnvironment(),
  WASM_BINDGEN_TEST_TIMEOUT: "300",
});
announce("The library and the scripts, in Node");
nodeTests("tests/unit");
announce("The page, in Chromium, Firefox and WebKit");
nodeTests("tests/e2e");
