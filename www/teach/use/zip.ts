import { BlobReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";

/** A zip's local header: a fixed part, which ends with the lengths of the two parts after it. */
const HEADER = { bytes: 30, nameLengthAt: 26, extraLengthAt: 28 };

/**
 * A zip that holds only headers and refers to the files for their contents, so a download streams
 * them from disk whatever their size. Each is read once here, for its checksum.
 */
export async function zipByReference(
  files: readonly { path: string; file: File }[],
  { signal, onFile }: { signal: AbortSignal; onFile(done: number): void },
): Promise<Blob> {
  const written: Uint8Array<ArrayBuffer>[] = [];
  const sink = new WritableStream({ write: (chunk) => void written.push(chunk) });
  const writer = new ZipWriter(sink, { useWebWorkers: false, level: 0, signal });
  const parts: BlobPart[] = [];
  for (const [index, { path, file }] of files.entries()) {
    await writer.add(path, new BlobReader(file), { lastModDate: new Date(file.lastModified) });
    const chunks = written.splice(0);
    const header = new DataView(between(chunks, 0, HEADER.bytes).buffer);
    const start =
      HEADER.bytes +
      header.getUint16(HEADER.nameLengthAt, true) +
      header.getUint16(HEADER.extraLengthAt, true);
    parts.push(between(chunks, 0, start), file, between(chunks, start + file.size));
    onFile(index + 1);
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
