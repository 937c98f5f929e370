// The package in Node, whose `fetch` does not read files.
import { readFileSync } from "node:fs";
import { type InitOutput, initSync } from "../pkg/whisker.js";
import { modelLoader } from "./model.ts";

const wasm = (name: string) => readFileSync(new URL(`../pkg/${name}_bg.wasm`, import.meta.url));

export * from "../pkg/whisker.js";
export const loadModel = modelLoader(() => wasm("whisker-vision"));

export default async function init(): Promise<InitOutput> {
  return initSync({ module: wasm("whisker") });
}
