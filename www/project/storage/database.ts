// The stored schema, described in docs/formats.md. Every release opens all earlier versions.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { FeatureChoice } from "../../../library/import/manifest.ts";
import type { FeatureKind } from "../../../library/photos/types.ts";
import type { Photo, PhotoClass } from "../contents.ts";

const NAME = "whisker-projects";
/** Version 1 had the same stores. Its reader would take unlabelled photos for strays, and drop them. */
const VERSION = 2;

export interface ProjectRecord {
  id: string;
  name: string;
  kind: FeatureChoice;
  classes: PhotoClass[];
  photoCount: number;
  /** Rises with each change. A tab may write only on top of the revision that it last saw. */
  revision: number;
  /** Milliseconds since 1970. */
  savedAt: number;
}

interface OfPhoto {
  project: string;
  id: string;
}

export interface Schema extends DBSchema {
  projects: { key: string; value: ProjectRecord };
  photos: {
    key: [project: string, id: string];
    /** Records from version 1 have no path. */
    value: OfPhoto & Omit<Photo, "copy" | "path"> & { path?: string };
  };
  /** Apart from `photos`, so that moving a photo does not write its picture again. */
  copies: { key: [project: string, id: string]; value: OfPhoto & { copy: Blob } };
  features: {
    key: [project: string, kind: FeatureKind, id: string];
    value: OfPhoto & { kind: FeatureKind; recipe: string; values: Float32Array };
  };
  /** A cache. Only the release that wrote a model can match its fingerprint. */
  models: { key: string; value: { project: string; fingerprint: string; model: unknown } };
}

export const STORES = ["projects", "photos", "copies", "features", "models"] as const;

/** Requests made in one go. More would hold up the page. */
export const PAGE = 100;

/** Feature vectors known to be on disk. */
export const storedVectors = new WeakSet<Float32Array>();

/** Every key that starts with `prefix`, or only those past `after`. Arrays sort above strings. */
export const keysUnder = (prefix: string[], after = ""): IDBKeyRange =>
  IDBKeyRange.bound([...prefix, after], [...prefix, []], true);

/** The database will not open. Each browser has its own error for that. */
export class Blocked extends Error {}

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
