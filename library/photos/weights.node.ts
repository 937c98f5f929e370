// The networks' weights in Node: from the folder that the command fills, which gets them once.
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import type { Bytes } from "../bytes.ts";
import { NETWORKS, type NetworkName } from "../networks.ts";
import { messageOf } from "../text/format.ts";
import { PhotoError } from "./types.ts";

export const DEFAULT_DATA = join(
  process.env.XDG_CACHE_HOME || join(homedir(), ".cache"),
  "whisker-classifier",
);

let dataFolder = DEFAULT_DATA;
const requests = new Map<NetworkName, Promise<Bytes>>();

/** Names the folder whose `weights` folder holds the networks, or will. */
export function useDataFolder(folder: string): void {
  dataFolder = folder;
}

async function storedOrPrepared(kind: NetworkName): Promise<Bytes> {
  try {
    const { prepareWeights } = await import("../node/weights.ts");
    await prepareWeights(dataFolder, kind);
    return await readFile(join(dataFolder, "weights", NETWORKS[kind].served.file));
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
