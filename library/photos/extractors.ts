// The networks of data/networks.json, as the pool loads them into its workers.
import { rejectWeights, weightsOf } from "#photos/weights";
import { isNetwork, NETWORKS } from "../networks.ts";
import type { Resource } from "../workers/pool.ts";
import type { FeatureKind } from "./types.ts";

function resourceOf(kind: FeatureKind): Resource {
  if (!isNetwork(kind)) return { bytes: 0, load: (remote) => remote.loadExtractor(kind) };
  return {
    bytes: NETWORKS[kind].served.bytes,
    fetch: () => weightsOf(kind),
    async load(remote) {
      const isSound = await remote.loadExtractor(kind, await weightsOf(kind));
      if (!isSound) throw await rejectWeights(kind);
    },
  };
}

const resources = new Map<FeatureKind, Resource>();

/** What a worker must load to compute this kind of features. */
export function extractorOf(kind: FeatureKind): Resource {
  const resource = resources.get(kind) ?? resourceOf(kind);
  resources.set(kind, resource);
  return resource;
}
