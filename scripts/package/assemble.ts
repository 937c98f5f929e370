import { announce, run } from "../setup/shell.ts";
import { unlessFresh } from "../setup/stamp.ts";

const SOURCES = ["library", "scripts", "data/networks.json", "package.json", "package-lock.json"];
const TYPES = ["pkg/whisker.d.ts", "pkg/whisker-vision.d.ts"];
const OUTPUTS = ["pkg/bin", "pkg/index.js", "pkg/index.d.ts", "pkg/model.js", "pkg/node.js"];

/** Adds the library's entry points and the command to the wasm modules in `pkg/`. */
export async function buildPackage(): Promise<void> {
  await unlessFresh("package", { inputs: [...SOURCES, ...TYPES], outputs: OUTPUTS }, async () => {
    announce("Building the library and the command");
    run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "library"]);
    const { build } = await import("vite");
    await build({
      configFile: false,
      logLevel: "warn",
      // With its few dependencies inside, the package installs nothing else.
      ssr: { noExternal: true },
      build: {
        ssr: true,
        outDir: "pkg/bin",
        target: "node20",
        license: { fileName: "licences.md" },
        rolldownOptions: {
          input: ["library/command/command.ts", "library/node/convert-weights.js"],
          external: /^\.\.\/\.\.\/pkg\//,
          makeAbsoluteExternalsRelative: false,
        },
      },
    });
  });
}
