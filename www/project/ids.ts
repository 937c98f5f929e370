import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

const ID_BYTES = 16;

export const newId = (): string => bytesToHex(randomBytes(ID_BYTES));

/** The first 128 bits of SHA-256. */
export const hashOf = (bytes: Uint8Array): string =>
  bytesToHex(sha256(bytes).subarray(0, ID_BYTES));

export const photoId = async (copy: Blob): Promise<string> =>
  hashOf(new Uint8Array(await copy.arrayBuffer()));
