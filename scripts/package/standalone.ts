// The classic scripts that the one-file page and the script tag are put together from.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import type { InlineConfig, Plugin } from "vite";
import { SCRIPT_NAME, scriptTag } from "../../library/standalone/link.ts";
import { TARGET } from "../setup/browsers.ts";
import { announce } from "../setup/shell.ts";
import { unlessFresh } from "../setup/stamp.ts";

/** www/export/engine.ts takes them from here. */
const FOLDER = "target/standalone";
const SCRIPT = `pkg/${SCRIPT_NAME}`;
const VISION = "pkg/whisker-vision_bg.wasm";

const ENTRIES = {
  engine: "library/standalone/worker.ts",
  script: "library/standalone/script.ts",
  page: "www/player/page.tsx",
};
const SOURCES = [
  ...["library", "www/player", "www/photos", "www/ui", "www/styles", "www/public"],
  ...["www/status.ts", "www/route.ts"],
  ...["pkg/whisker-vision.js", VISION, "scripts/package", "package-lock.json"],
];

const embeddable: Plugin = {
  name: "embeddable",
  enforce: "pre",
  // Each wasm module is given its bytes. Left in, its default address would embed it a second time.
  transform: (code, id) =>
    /whisker-vision\.js$|avif_dec\.js$/.test(id)
      ? code.replaceAll("import.meta.url", "location.href")
      : undefined,
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === "chunk" && /<\/script|<!--/i.test(file.code))
        this.error(`${file.fileName} holds text that would end its script element.`);
  },
};

const configOf = (name: string, entry: string): InlineConfig => ({
  configFile: false,
  publicDir: false,
  logLevel: "error",
  plugins: [embeddable],
  resolve: {
    alias: {
      "#files": resolve("library/standalone/files.ts"),
      "#workers/host": resolve("library/standalone/host.ts"),
    },
  },
  build: {
    outDir: FOLDER,
    emptyOutDir: false,
    target: TARGET,
    lib: {
      entry,
      formats: ["iife"],
      name,
      fileName: () => `${name}.js`,
      cssFileName: name,
    },
  },
});

async function buildScripts(): Promise<void> {
  announce("Building the script tag and the one-file page");
  const { build } = await import("vite");
  for (const [name, entry] of Object.entries(ENTRIES)) await build(configOf(name, entry));
  const files = {
    worker: readFileSync(`${FOLDER}/engine.js`),
    vision: readFileSync(VISION),
    libheif: readFileSync("pkg/libheif.wasm"),
  };
  writeFileSync(SCRIPT, await scriptTag(readFileSync(`${FOLDER}/script.js`, "utf8"), files));
}

export const buildStandalone = (): Promise<void> =>
  unlessFresh("standalone", { inputs: SOURCES, outputs: [FOLDER, SCRIPT] }, buildScripts);
