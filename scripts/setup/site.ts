import { writeNotices } from "../notices/write.ts";
import { buildPackage } from "../package/assemble.ts";
import { buildStandalone } from "../package/standalone.ts";
import { announce } from "./shell.ts";
import { unlessFresh } from "./stamp.ts";
import { buildWasm } from "./wasm.ts";

const SOURCES = [
  "www",
  "library",
  "docs",
  "src",
  "pkg",
  "target/standalone",
  "data/models",
  "data/course.json",
  "data/networks.json",
  "vite.config.ts",
  "scripts/setup/browsers.ts",
  "scripts/setup/offline.ts",
  "package-lock.json",
];

/** Leaves the library in `pkg/` and the page, without its data, in `dist/`. */
export async function buildSite(): Promise<void> {
  await buildWasm();
  await buildPackage();
  await buildStandalone();
  await writeNotices();
  await unlessFresh(
    "site",
    { inputs: SOURCES, outputs: ["dist/index.html", "dist/assets"] },
    async () => {
      announce("Building the page");
      const { build } = await import("vite");
      await build({ logLevel: "warn" });
    },
  );
}
