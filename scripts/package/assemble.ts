import { copyFileSync, existsSync, readdirSync, rmSync } from "node:fs";
import { basename } from "node:path";
import type { InlineConfig, Plugin } from "vite";
import { NETWORKS, type NetworkName } from "../../library/networks.ts";
import { prepareNetwork } from "../../library/node/data.ts";
import { announce } from "../setup/shell.ts";
import { unlessFresh } from "../setup/stamp.ts";
import { writeDeclarations } from "./declarations.ts";

/** The networks that are small enough to travel in the package, so that training needs no set-up. */
const PACKAGED: NetworkName[] = ["fast"];
/** The files of the `decoders` in library/files.node.ts. */
const DECODERS = [
  "node_modules/@jsquash/avif/codec/dec/avif_dec.wasm",
  "node_modules/libheif-js/libheif-wasm/libheif.wasm",
];

const fileOf = (name: NetworkName) => NETWORKS[name].served.file;
const isWasmModule = (file: string) => /^whisker.*\.(wasm|js|d\.ts)$/.test(file);

const SOURCES = [
  ...["library", "scripts", "data/networks.json", "package.json", "package-lock.json"],
  ...PACKAGED.map((name) => `data/weights/${fileOf(name)}`),
  ...["whisker", "whisker-vision", "whisker-hdf5"].flatMap((name) => [
    `pkg/${name}.js`,
    `pkg/${name}.d.ts`,
  ]),
];
const OUTPUTS = ["pkg/bin", "pkg/index.js", "pkg/index.d.ts", "pkg/node.js"];

/** The wasm modules are in `pkg/` already, and a program may import the lesson's by itself too. */
const besideWasmModules: Plugin = {
  name: "beside-wasm-modules",
  enforce: "pre",
  resolveId: (source) =>
    source === "../pkg/whisker.js" ? { id: "./whisker.js", external: true } : undefined,
  generateBundle: {
    order: "post",
    handler(_, bundle) {
      for (const file of Object.keys(bundle).filter(isWasmModule)) delete bundle[file];
    },
  },
};

const COMMON = {
  configFile: false,
  publicDir: false,
  logLevel: "error",
  plugins: [besideWasmModules],
} satisfies InlineConfig;

/** With its few dependencies inside, the package installs nothing else. */
const FOR_NODE: InlineConfig = {
  ...COMMON,
  ssr: { noExternal: true },
  // libheif expects this name of CommonJS.
  define: { __dirname: "import.meta.dirname" },
  build: {
    ssr: true,
    outDir: "pkg",
    emptyOutDir: false,
    target: "node20",
    license: { fileName: "bin/licences.md" },
    rolldownOptions: {
      input: {
        node: "library/node.ts",
        "bin/command": "library/command/command.ts",
        "bin/convert-weights": "library/node/convert-weights.js",
        "bin/vision.worker": "library/vision.worker.ts",
        "bin/hdf5.worker": "library/hdf5.worker.ts",
      },
      output: { chunkFileNames: "bin/[name]-[hash].js" },
    },
  },
};

/**
 * A user's bundler copies a file that is named as `new URL("./file", import.meta.url)`, but does not
 * look inside it. So each worker is one file, and is told where the others are.
 */
function forBrowsers(packaged: NetworkName[]): InlineConfig {
  const flat = { entryFileNames: "[name].js", assetFileNames: "[name][extname]" };
  const addresses = packaged.map(
    (name) => `${name}: new URL("./${fileOf(name)}", import.meta.url).href`,
  );
  return {
    ...COMMON,
    base: "./",
    worker: { format: "es", rolldownOptions: { output: { ...flat, codeSplitting: false } } },
    build: {
      outDir: "pkg",
      emptyOutDir: false,
      target: "es2022",
      minify: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      rolldownOptions: {
        input: "library/index.ts",
        preserveEntrySignatures: "strict",
        output: {
          ...flat,
          codeSplitting: false,
          postBanner: `const PACKAGED_WEIGHTS = { ${addresses.join(", ")} };`,
        },
      },
    },
  };
}

/** Gives the networks whose weights could be had. */
async function packWeights(): Promise<NetworkName[]> {
  for (const name of PACKAGED) await prepareNetwork("data", name);
  const found = PACKAGED.filter((name) => existsSync(`data/weights/${fileOf(name)}`));
  for (const file of found.map(fileOf)) copyFileSync(`data/weights/${file}`, `pkg/${file}`);
  return found;
}

async function assemble(): Promise<void> {
  announce("Building the library and the command");
  for (const file of readdirSync("pkg"))
    if (!isWasmModule(file)) rmSync(`pkg/${file}`, { recursive: true });
  writeDeclarations();
  const { build } = await import("vite");
  await build(FOR_NODE);
  await build(forBrowsers(await packWeights()));
  for (const path of DECODERS) copyFileSync(path, `pkg/${basename(path)}`);
}

/** Adds the library and the command to the wasm modules in `pkg/`. */
export const buildPackage = (): Promise<void> =>
  unlessFresh("package", { inputs: SOURCES, outputs: OUTPUTS }, assemble);
