// The stored schema, described in docs/formats.md. Every release opens all earlier versions.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { FeatureChoice } from "../../../library/training/choice.ts";
import type { Photo, PhotoClass } from "../contents.ts";
import type { Measure } from "../feature-cache.ts";

const NAME = "whisker-projects";
/** Version 1 had the same stores. Its reader would take unlabelled photos for strays, and drop them. */
const VERSION = 2;

export interface ProjectRecord {
  id: string;
  name: string;
  kind: FeatureChoice;
  accuracy?: number | undefined;
  classes: PhotoClass[];
  photoCount: number;
  /** Rises with each change. A tab may write only on top of the revision that it last saw. */
  revision: number;
  /** Milliseconds since 1970. */
  savedAt: number;
  /** When the user deleted it. It can be restored for a while. */
  deletedAt?: number;
}

interface PhotoKey {
  project: string;
  id: string;
}

export interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  photos: {
    key: [project: string, id: string];
    /** Records from version 1 have no path. */
    value: PhotoKey & Omit<Photo, "copy" | "path"> & { path?: string };
  };
  /** Apart from `photos`, so that moving a photo does not write its picture again. */
  copies: { key: [project: string, id: string]; value: PhotoKey & { copy: Blob | ArrayBuffer } };
  features: {
    key: [project: string, kind: Measure, id: string];
    value: PhotoKey & { kind: Measure; recipe: string; values: Float32Array | Uint8Array };
  };
  /** A cache. Only the release that wrote a model can match its fingerprint. */
  models: { key: string; value: { project: string; fingerprint: string; model: unknown } };
}

export const STORES = ["projects", "photos", "copies", "features", "models"] as const;

/** Requests made in one go. More would hold up the page. */
export const PAGE = 100;

/** Feature vectors known to be on disk. */
export const storedVectors = new WeakSet<Float32Array | Uint8Array>();

/** Every key that starts with `prefix`, or only those past `after`. Arrays sort above strings. */
export const keysUnder = (prefix: string[], after = ""): IDBKeyRange =>
  IDBKeyRange.bound([...prefix, after], [...prefix, []], true);

/** The database will not open. Each browser has its own error for that. */
export class Blocked extends Error {}

/** Storage that has not answered by now may never do so. */
export const PATIENCE_MS = 20_000;

export class Stalled extends Error {
  override message = "The browser’s storage is not answering.";
}

export function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Stalled()), PATIENCE_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

let connection: Promise<IDBPDatabase<Schema>> | undefined;

async function connect(): Promise<IDBPDatabase<Schema>> {
  const opened = await openDB<Schema>(NAME, VERSION, {
    upgrade(created, oldVersion) {
      if (oldVersion > 0) return;
      created.createObjectStore("projects", { keyPath: "id" });
      created.createObjectStore("photos", { keyPath: ["project", "id"] });
      created.createObjectStore("copies", { keyPath: ["project", "id"] });
      created.createObjectStore("features", { keyPath: ["project", "kind", "id"] });
      created.createObjectStore("models", { keyPath: "project" });
    },
    // A newer release in another tab is waiting to upgrade.
    blocking() {
      opened.close();
      connection = undefined;
    },
    terminated() {
      connection = undefined;
    },
  });
  return opened;
}

export function database(): Promise<IDBPDatabase<Schema>> {
  connection ??= connect().catch((error) => {
    connection = undefined;
    throw /^(Version|QuotaExceeded)Error$/.test(error.name) ? error : new Blocked(error.message);
  });
  return connection;
}

let blobsWork: boolean | undefined;

/**
 * Blobs are best, since they stay on disk until they are shown. A private WebKit session refuses
 * them, and if other requests follow the refused one, their transaction never ends. So one is tried
 * by itself first.
 */
export async function takesBlobs(): Promise<boolean> {
  if (blobsWork !== undefined) return blobsWork;
  const transaction = (await database()).transaction("copies", "readwrite");
  transaction.done.catch(() => {});
  try {
    await transaction.store.put({ project: "", id: "", copy: new Blob(["trial"]) });
    transaction.abort();
    blobsWork = true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "QuotaExceededError") throw error;
    blobsWork = false;
  }
  return blobsWork;
}
