import { copyFileSync } from "node:fs";
import { basename } from "node:path";
import { announce, run } from "../setup/shell.ts";
import { unlessFresh } from "../setup/stamp.ts";

const SOURCES = ["library", "scripts", "data/networks.json", "package.json", "package-lock.json"];
const BINDINGS = ["whisker", "whisker-vision", "whisker-hdf5"].flatMap((name) => [
  `pkg/${name}.js`,
  `pkg/${name}.d.ts`,
]);
const OUTPUTS = ["pkg/bin", "pkg/index.js", "pkg/index.d.ts", "pkg/model.js", "pkg/node.js"];
const NODE_ENTRIES = [
  "library/command/command.ts",
  "library/node/convert-weights.js",
  "library/vision.worker.ts",
  "library/hdf5.worker.ts",
];
/** The files of the `decoders` in library/files.node.ts. */
const DECODERS = ["node_modules/libheif-js/libheif-wasm/libheif.wasm"];

/** Adds the library's entry points and the command to the wasm modules in `pkg/`. */
export async function buildPackage(): Promise<void> {
  await unlessFresh(
    "package",
    { inputs: [...SOURCES, ...BINDINGS], outputs: OUTPUTS },
    async () => {
      announce("Building the library and the command");
      run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "library"]);
      for (const path of DECODERS) copyFileSync(path, `pkg/${basename(path)}`);
      const { build } = await import("vite");
      await build({
        configFile: false,
        logLevel: "warn",
        // With its few dependencies inside, the package installs nothing else.
        ssr: { noExternal: true },
        // libheif expects this name of CommonJS.
        define: { __dirname: "import.meta.dirname" },
        build: {
          ssr: true,
          outDir: "pkg/bin",
          target: "node20",
          license: { fileName: "licences.md" },
          rolldownOptions: {
            input: NODE_ENTRIES,
            output: { chunkFileNames: "[name]-[hash].js" },
          },
        },
      });
    },
  );
}
