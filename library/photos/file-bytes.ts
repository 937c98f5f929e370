import { type Bytes, bytesOf } from "../bytes.ts";
import { PhotoError } from "./types.ts";

const MAX_FILE_BYTES = 500_000_000;

/** The whole of a photo's file. Rejects with a `PhotoError`. */
export async function fileBytes(file: Blob | Bytes): Promise<Bytes> {
  if (file instanceof Blob && file.size > MAX_FILE_BYTES) {
    const [size, limit] = [file.size, MAX_FILE_BYTES].map((bytes) => Math.ceil(bytes / 1e6));
    throw new PhotoError(
      "TooLarge",
      `This file is too large: ${size} MB. The limit is ${limit} MB.`,
    );
  }
  return bytesOf(file).catch(() => {
    throw new PhotoError(
      "Unreadable",
      "This file could not be read. It may have been moved or changed.",
    );
  });
}
