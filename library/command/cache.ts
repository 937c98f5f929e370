// Features on disk, under the SHA-256 of the photo's file. Each is written as soon as it is known,
// so an interrupted run loses nothing, and runs may share the folder.
import { createHash } from "node:crypto";
import {
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { version } from "../../package.json" with { type: "json" };
import { visionWasm } from "../files.node.ts";
import type { Description, FeatureCache } from "../models/from-photos.ts";
import type { Bytes, Pixels } from "../photos/types.ts";
import { partialBeside, putInPlace } from "./output.ts";
import { causeOf, tell } from "./terminal.ts";

/** Another version's features go once it has not been used for this long. */
const STALE_MS = 30 * 24 * 3600_000;

/** Larger files are worth hashing in other threads. */
const LARGE_BYTES = 200_000;

const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

/** The module holds the decoders, the resize and the table of networks, so any change shows here. */
const recipe = () => `${version}-${sha256(readFileSync(new URL(visionWasm))).slice(0, 16)}`;

async function keyOf(contents: Bytes | Pixels): Promise<string> {
  if ("rgb" in contents) return `${sha256(contents.rgb)}-${contents.width}`;
  if (contents.length < LARGE_BYTES) return sha256(contents);
  return Buffer.from(await crypto.subtle.digest("SHA-256", contents)).toString("hex");
}

function removeStale(root: string): void {
  for (const name of readdirSync(root).filter((each) => /-[\da-f]{16}$/.test(each))) {
    const folder = join(root, name);
    if (Date.now() - statSync(folder).mtimeMs > STALE_MS)
      rmSync(folder, { recursive: true, force: true });
  }
}

/** Undefined for an entry that is missing or damaged. */
function readEntry(path: string): Description | undefined {
  try {
    const entry = readFileSync(path);
    const body = entry.subarray(64);
    if (sha256(body) !== entry.toString("latin1", 0, 64)) return undefined;
    const { id, fingerprint, values }: Description = deserialize(body);
    // Views of the whole entry would take it along to the worker.
    return { id, fingerprint: fingerprint.slice(), values: values.slice() };
  } catch {
    return undefined;
  }
}

function writeEntry(path: string, description: Description): void {
  const body = serialize(description);
  const partial = partialBeside(path);
  writeFileSync(partial, Buffer.concat([Buffer.from(sha256(body)), body]));
  putInPlace(partial, path);
}

export class DiskCache {
  /** How many descriptions were found here, and how many had to be computed. */
  readonly counts = { cached: 0, computed: 0 };
  readonly #folder: string;
  #canWrite = true;

  constructor(data: string) {
    const root = join(data, "features");
    this.#folder = join(root, recipe());
    this.#attempt(() => {
      // Features tell something of a photo, so they are for this user alone.
      mkdirSync(this.#folder, { recursive: true, mode: 0o700 });
      utimesSync(this.#folder, new Date(), new Date());
      removeStale(root);
    });
  }

  readonly through: FeatureCache = async (contents, kind, describe) => {
    const path = join(this.#folder, `${await keyOf(contents)}.${kind}`);
    const kept = readEntry(path);
    const description = kept ?? (await describe());
    this.counts[kept ? "cached" : "computed"]++;
    if (!kept) this.#attempt(() => writeEntry(path, description));
    return description;
  };

  /** Training does not need the cache, so a full or read-only disk is only told, once. */
  #attempt(write: () => void): void {
    try {
      if (this.#canWrite) write();
    } catch (error) {
      this.#canWrite = false;
      tell(`Features cannot be kept in ${this.#folder}: ${causeOf(error)}. Training goes on.`);
    }
  }
}
