// The networks' weights in Node: from the package, or from the folder that the command fills.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Bytes } from "../bytes.ts";
import { inPackage } from "../files.node.ts";
import { NETWORKS, type NetworkName } from "../networks.ts";
import { reportOnStandardError } from "../node/setup.ts";
import { messageOf } from "../text/format.ts";
import { PhotoError } from "./types.ts";

export const DEFAULT_DATA = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "whisker-classifier",
);

let weightsFolder: string | undefined;
let dataFolder = DEFAULT_DATA;
const requests = new Map<NetworkName, Promise<Bytes>>();

/** Names the folder whose `weights` folder holds the networks, or will. */
export function useDataFolder(folder: string): void {
  dataFolder = folder;
}

/** Names a folder that holds the networks' files already. */
export function useWeightsFolder(folder: string | URL): void {
  weightsFolder = folder instanceof URL ? fileURLToPath(folder) : folder;
}

async function storedOrPrepared(kind: NetworkName): Promise<Bytes> {
  const { file } = NETWORKS[kind].served;
  const packaged = new URL(inPackage(file));
  try {
    if (existsSync(packaged)) return await readFile(packaged);
    if (weightsFolder) return await readFile(join(weightsFolder, file));
    const { prepareWeights } = await import("../node/weights.ts");
    reportOnStandardError();
    await prepareWeights(dataFolder, kind);
    return await readFile(join(dataFolder, "weights", file));
  } catch (cause) {
    requests.delete(kind);
    throw new PhotoError(
      "MissingWeights",
      `The ${kind} network’s weights are missing. ${messageOf(cause)} Try again with a connection, or with WHISKER_WEIGHTS naming a folder that holds the network’s model.safetensors.`,
    );
  }
}

/** One reading serves every worker. After a failure, the next call tries again. */
export function weightsOf(kind: NetworkName): Promise<Bytes> {
  const request = requests.get(kind) ?? storedOrPrepared(kind);
  requests.set(kind, request);
  return request;
}

/** Forgets weights that would not load, and gives the error to show. */
export async function rejectWeights(kind: NetworkName): Promise<PhotoError> {
  requests.delete(kind);
  return new PhotoError("MissingWeights", `The ${kind} network’s weights would not load.`);
}
