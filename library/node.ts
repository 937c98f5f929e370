// The package in Node, whose `fetch` does not read files.
import { readFileSync } from "node:fs";
import { type InitOutput, initSync } from "../pkg/whisker.js";
import { inPackage } from "./files.node.ts";

export * from "./api.ts";

export default async function init(): Promise<InitOutput> {
  return initSync({ module: readFileSync(new URL(inPackage("whisker_bg.wasm"))) });
}
