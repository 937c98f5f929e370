// What is known of each network. The Rust core reads the same table.
import table from "../data/networks.json" with { type: "json" };

export const NETWORKS = table;
export type NetworkName = keyof typeof NETWORKS;
export const NETWORK_NAMES = Object.keys(NETWORKS) as NetworkName[];

/** False for a kind of features that needs no weights. */
export const isNetwork = (kind: string): kind is NetworkName => Object.hasOwn(NETWORKS, kind);

/** The core's version of a kind of features, for code that runs before any wasm has loaded. */
export const versionOf = (kind: NetworkName | "pixels") =>
  isNetwork(kind) ? NETWORKS[kind].served.version : "pixels-2";
