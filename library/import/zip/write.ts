// Zips are written uncompressed, as photos do not shrink. Paths must be safe and unique.
import { BlobReader, BlobWriter, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import { messageOf } from "../../text/format.ts";
import { progressPacer, type Watching } from "../../workers/pace.ts";

const STORED = { useWebWorkers: false, level: 0 };
/** A zip's local header: a fixed part, which ends with the lengths of the two parts after it. */
const HEADER = { bytes: 30, nameLengthAt: 26, extraLengthAt: 28 };

function* watched<T>(files: readonly T[], { signal, onProgress }: Watching): Generator<T> {
  const isShown = progressPacer();
  for (const [done, file] of files.entries()) {
    if (isShown({ done })) onProgress?.({ done, total: files.length });
    yield file;
    signal?.throwIfAborted();
  }
}

export async function writeZip(
  files: readonly { path: string; content: Blob }[],
  watching: Watching = {},
): Promise<Blob> {
  const options = { ...STORED, extendedTimestamp: false, signal: watching.signal };
  const writer = new ZipWriter(new BlobWriter("application/zip"), options);
  for (const { path, content } of watched(files, watching)) {
    await writer.add(path, new BlobReader(content));
  }
  return writer.close();
}

/**
 * A zip that holds only headers and refers to the files for their contents, so a download streams
 * them from disk whatever their size. Each is read once here, for its checksum.
 */
export async function zipByReference(
  files: readonly { path: string; file: File }[],
  watching: Watching,
): Promise<Blob> {
  const written: Uint8Array<ArrayBuffer>[] = [];
  const sink = new WritableStream({ write: (chunk) => void written.push(chunk) });
  const writer = new ZipWriter(sink, { ...STORED, signal: watching.signal });
  const parts: BlobPart[] = [];
  for (const { path, file } of watched(files, watching)) {
    const options = { lastModDate: new Date(file.lastModified) };
    await writer.add(path, new BlobReader(file), options).catch((error) => {
      throw new Error(`Was “${file.name}” moved or changed? ${messageOf(error)}`);
    });
    const chunks = written.splice(0);
    const header = new DataView(between(chunks, 0, HEADER.bytes).buffer);
    const start =
      HEADER.bytes +
      header.getUint16(HEADER.nameLengthAt, true) +
      header.getUint16(HEADER.extraLengthAt, true);
    parts.push(between(chunks, 0, start), file, between(chunks, start + file.size));
  }
  await writer.close();
  return new Blob([...parts, ...written], { type: "application/zip" });
}

/** A copy of a short stretch of the chunks' bytes. */
function between(chunks: Uint8Array[], start: number, end = Number.POSITIVE_INFINITY) {
  const bytes: number[] = [];
  let at = 0;
  for (const chunk of chunks) {
    bytes.push(...chunk.subarray(Math.max(0, start - at), Math.max(0, end - at)));
    at += chunk.length;
  }
  return Uint8Array.from(bytes);
}
