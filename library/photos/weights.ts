import { NETWORK_NAMES, NETWORKS, type NetworkName } from "../networks.ts";
import { DownloadError, Transfer } from "./body.ts";
import { PhotoError } from "./types.ts";

export interface Download {
  kind: NetworkName;
  loaded: number;
  total: number;
}

let shown: Download | undefined;
const watchers = new Set<(download: Download | undefined) => void>();

/** Tells of the weights that someone is waiting for, and of their end. */
export function watchDownloads(watcher: (download: Download | undefined) => void): void {
  watchers.add(watcher);
  watcher(shown);
}

function show(download: Download | undefined): void {
  shown = download;
  for (const watcher of watchers) watcher(download);
}

interface Request {
  weights: Promise<Blob>;
  transfer?: Transfer | undefined;
  /** False while they are only being fetched ahead of need. */
  isAwaited: boolean;
}

const requests = new Map<NetworkName, Request>();

let weightsFolder = "data/weights/";
/** Set in the package, which brings some weights along. */
let packaged: Record<string, string> | undefined;

export function usePackagedWeights(addresses: Record<string, string>): void {
  packaged = addresses;
}

/** Names the folder that the networks' files are served from. */
export function useWeightsFolder(folder: string | URL): void {
  weightsFolder = String(folder).replace(/\/?$/, "/");
}

const pathOf = (kind: NetworkName) =>
  packaged?.[kind] ?? weightsFolder + NETWORKS[kind].served.file;
const addressOf = (kind: NetworkName) => new URL(pathOf(kind), location.href).href;

/** Keeping weights for offline use is a bonus: a browser may block the storage, or have no room. */
async function withStore<T>(use: (store: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open("whisker-weights"));
  } catch {
    return undefined;
  }
}

/** Whether the page comes from the user's own computer, where they can mend it. */
export const isOwnComputer = (): boolean =>
  ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

function howToGet(): string {
  if (packaged)
    return "Get the file with “whisker-classifier weights FOLDER”, and name that folder in the weights option.";
  return isOwnComputer()
    ? "Run “npm start” with a connection, or with WHISKER_WEIGHTS naming a folder that holds them."
    : "Tell whoever runs this site.";
}

function missing(kind: NetworkName, what: string, advice: string): PhotoError {
  return new PhotoError(
    "MissingWeights",
    `The ${kind} network’s weights (${pathOf(kind)}) ${what}. ${advice}`,
  );
}

async function download(kind: NetworkName, request: Request): Promise<Blob> {
  const total = NETWORKS[kind].served.bytes;
  request.transfer = new Transfer(addressOf(kind), {
    // A stalled download in another tab would hold the HTTP cache's entry, and this one with it.
    cache: "caches" in globalThis ? "no-store" : "no-cache",
    onProgress(loaded) {
      if (request.isAwaited) show({ kind, loaded, total });
    },
  });
  try {
    const weights = await request.transfer.file;
    if (weights.size === total) return weights;
    throw missing(kind, `have ${weights.size} bytes instead of ${total}`, "Try again.");
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    if (error.kind === "absent") throw missing(kind, "are not on this site", howToGet());
    throw missing(kind, "did not finish downloading", error.message);
  } finally {
    request.transfer = undefined;
    if (shown?.kind === kind) show(undefined);
  }
}

function requestFor(kind: NetworkName): Request {
  const known = requests.get(kind);
  if (known) return known;
  const stored = withStore(async (store) => (await store.match(addressOf(kind)))?.blob());
  const request: Request = {
    isAwaited: false,
    weights: stored.then(async (found) => {
      if (found) return found;
      const weights = await download(kind, request);
      await withStore((store) => store.put(addressOf(kind), new Response(weights)));
      return weights;
    }),
  };
  request.weights.catch(() => requests.delete(kind));
  requests.set(kind, request);
  return request;
}

/** One download serves every worker. After a failure or a stall, the next call asks the site again. */
export function weightsOf(kind: NetworkName): Promise<Blob> {
  const request = requestFor(kind);
  request.isAwaited = true;
  request.transfer?.hurry();
  return request.weights;
}

/** Whether these weights are stored for offline use. */
export const hasWeights = async (kind: NetworkName): Promise<boolean> =>
  !!(await withStore((store) => store.match(addressOf(kind))));

/** Gets weights ahead of need, showing no progress. Rejects as `weightsOf` does. */
export async function keepWeights(kind: NetworkName): Promise<void> {
  if (!(await hasWeights(kind))) await requestFor(kind).weights;
}

/** Forgets weights that would not load, and gives the error to show. */
export async function rejectWeights(kind: NetworkName): Promise<PhotoError> {
  await withStore((store) => store.delete(addressOf(kind)));
  requests.delete(kind);
  return missing(kind, "are damaged", howToGet());
}

/** Frees the room that earlier versions' weights take, but not another site's on this origin. */
export async function forgetOldWeights(): Promise<void> {
  const current = NETWORK_NAMES.map(addressOf);
  const folder = new URL(weightsFolder, location.href).href;
  await withStore(async (store) => {
    for (const { url } of await store.keys())
      if (url.startsWith(folder) && !current.includes(url)) await store.delete(url);
  });
}
