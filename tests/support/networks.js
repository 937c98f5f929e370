import { existsSync } from "node:fs";
import { resolve } from "node:path";
import networks from "../../data/networks.json" with { type: "json" };
import { optional } from "../../library/node/data.ts";
import { writeWhole } from "../../library/node/download.ts";
import { sourceWeights } from "../../library/node/weights.ts";

/** The path of a network's published weights, which are fetched once. Offline, nothing is there. */
export async function sourceFile(name) {
  const path = resolve("target/networks", `${networks[name].source.sha256}.safetensors`);
  if (!existsSync(path)) {
    const keep = sourceWeights(name).then((bytes) => writeWhole(path, bytes));
    await optional(keep, "The tests that need it cannot run.");
  }
  return path;
}
