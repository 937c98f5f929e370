import { signal } from "@preact/signals";
import networks from "../../data/networks.json";
import { readBody } from "./body.ts";
import { type FeatureKind, PhotoError } from "./types.ts";

export type Network = Exclude<FeatureKind, "pixels">;

export interface Download {
  kind: Network;
  loaded: number;
  total: number;
}

/** The weights now on their way, if any. */
export const weightsDownload = signal<Download | undefined>();

const requests = new Map<Network, Promise<Blob>>();

const addressOf = (kind: Network) =>
  new URL(`data/weights/${networks[kind].served.file}`, location.href).href;

/** Keeping weights for offline use is a bonus: a browser may block the storage, or have no room. */
async function withStore<T>(use: (store: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open("whisker-weights"));
  } catch {
    return undefined;
  }
}

const HOW_TO_GET =
  "Run “npm start” with a connection, or with WHISKER_WEIGHTS naming a folder that holds them.";

function missing(kind: Network, what: string, advice: string): PhotoError {
  const file = `data/weights/${networks[kind].served.file}`;
  return new PhotoError(
    "MissingWeights",
    `The ${kind} network’s weights (${file}) ${what}. ${advice}`,
  );
}

async function download(kind: Network): Promise<Blob> {
  const total = networks[kind].served.bytes;
  try {
    // Asking the server again keeps a bad copy from outliving its repair.
    const response = await fetch(addressOf(kind), { cache: "no-cache" });
    if (!response.ok) throw missing(kind, "are not on this site", HOW_TO_GET);
    const weights = await readBody(response, (loaded) => {
      weightsDownload.value = { kind, loaded, total };
    });
    if (weights.size !== total)
      throw missing(kind, `have ${weights.size} bytes instead of ${total}`, HOW_TO_GET);
    return weights;
  } catch (error) {
    if (error instanceof PhotoError) throw error;
    throw missing(kind, "did not finish downloading", "Check the connection and try again.");
  } finally {
    weightsDownload.value = undefined;
  }
}

async function storedOrDownloaded(kind: Network): Promise<Blob> {
  const stored = await withStore(async (store) => (await store.match(addressOf(kind)))?.blob());
  if (stored) return stored;
  const weights = await download(kind);
  await withStore((store) => store.put(addressOf(kind), new Response(weights)));
  return weights;
}

/** One download serves every worker. After a failure, the next call tries again. */
export function weightsOf(kind: Network): Promise<Blob> {
  let request = requests.get(kind);
  if (!request) {
    request = storedOrDownloaded(kind);
    request.catch(() => requests.delete(kind));
    requests.set(kind, request);
  }
  return request;
}

/** Forgets weights that would not load, and gives the error to show. */
export async function rejectWeights(kind: Network): Promise<PhotoError> {
  await withStore((store) => store.delete(addressOf(kind)));
  requests.delete(kind);
  return missing(kind, "are damaged", HOW_TO_GET);
}

/** Frees the room that earlier versions' weights take, but not another site's on this origin. */
export async function forgetOldWeights(): Promise<void> {
  const current = [addressOf("fast"), addressOf("sharp")];
  const folder = new URL(".", addressOf("fast")).href;
  await withStore(async (store) => {
    for (const { url } of await store.keys())
      if (url.startsWith(folder) && !current.includes(url)) await store.delete(url);
  });
}
