import { join } from "node:path";
import { hideBuilderPaths } from "./builder-paths.ts";
import { targetFolder, wasmEnvironment } from "./cargo.ts";
import { addErrorKinds } from "./glue.ts";
import { announce, run } from "./shell.ts";
import { unlessFresh } from "./stamp.ts";
import { ensureWasmTools, WASM_TARGET } from "./tools.ts";

/** Each Cargo feature, with the module that it becomes in `pkg/` and the profile that builds it. */
const MODULES = {
  trainer: { name: "whisker-trainer", profile: "lesson" },
  lesson: { name: "whisker", profile: "lesson" },
  hdf5: { name: "whisker-hdf5", profile: "hdf5" },
  vision: { name: "whisker-vision", profile: "vision" },
};
const SOURCES = [
  "src",
  "Cargo.toml",
  "Cargo.lock",
  ".cargo",
  "data/networks.json",
  "scripts/setup/glue.ts",
  "scripts/setup/wasm.ts",
];

export async function buildWasm(): Promise<void> {
  for (const [feature, { name, profile }] of Object.entries(MODULES)) {
    const outputs = [`pkg/${name}.js`, `pkg/${name}.d.ts`, `pkg/${name}_bg.wasm`];
    await unlessFresh(feature, { inputs: SOURCES, outputs }, () => {
      ensureWasmTools();
      announce(`Compiling the ${feature} module`);
      const only = ["--no-default-features", "--features", feature, "--profile", profile];
      const build = ["build", "--locked", "--lib", "--target", WASM_TARGET];
      run("cargo", [...build, ...only], wasmEnvironment());
      const built = join(targetFolder(), WASM_TARGET, profile);
      run("wasm-bindgen", [
        join(built, "whisker_classifier.wasm"),
        ...["--target", "web", "--out-dir", "pkg", "--out-name", name],
        ...["--remove-name-section", "--remove-producers-section"],
      ]);
      hideBuilderPaths(`pkg/${name}_bg.wasm`, built);
      addErrorKinds(`pkg/${name}.js`);
    });
  }
}
