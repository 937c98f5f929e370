import { createTarDecoder } from "modern-tar";
import { spool } from "#import/spool";
import { type Bytes, bytesOf } from "../bytes.ts";
import {
  ArchiveError,
  checkArchive,
  type GivenFile,
  type SourceFile,
  sourceFileOf,
} from "./source-file.ts";

const KIND = "archive";
const BLOCK_BYTES = 2 ** 20;
/** A browser unpacks a whole chunk, to up to a thousand times its size, before that can be checked. */
const PACKED_BLOCK_BYTES = 2 ** 16;

/** Reads a blob in blocks, and notes in `starts` where the buffer of each lies in the blob. */
function blocksOf(file: Blob, size: number, starts?: WeakMap<ArrayBufferLike, number>) {
  let start = 0;
  return new ReadableStream<Bytes>({
    async pull(controller) {
      if (start >= file.size) return controller.close();
      const block = await bytesOf(file.slice(start, start + size));
      starts?.set(block.buffer, start);
      start += size;
      controller.enqueue(block);
    },
  });
}

async function gunzip(given: GivenFile, signal?: AbortSignal): Promise<Blob> {
  let bytes = 0;
  const limit = new TransformStream<Bytes, Bytes>({
    transform(chunk, controller) {
      bytes += chunk.length;
      checkArchive(given, KIND, { bytes });
      controller.enqueue(chunk);
    },
  });
  const unpacked = blocksOf(given.file, PACKED_BLOCK_BYTES).pipeThrough(
    new DecompressionStream("gzip"),
  );
  // A browser replaces the stream's error with one of its own.
  return spool(unpacked.pipeThrough(limit, { signal })).finally(() =>
    checkArchive(given, KIND, { bytes }),
  );
}

async function list(tar: Blob, given: GivenFile, signal?: AbortSignal): Promise<SourceFile[]> {
  const starts = new WeakMap<ArrayBufferLike, number>();
  const entries = blocksOf(tar, BLOCK_BYTES, starts)
    .pipeThrough(createTarDecoder({ strict: true }), { signal })
    .getReader();
  const files: SourceFile[] = [];
  const contents = new Map<string, Blob>();
  for (let listed = 1; ; listed++) {
    const { value: entry } = await entries.read();
    if (!entry) return files;
    checkArchive(given, KIND, { files: listed });
    const { name, size, type, linkname = "" } = entry.header;
    // The decoder gives views of the blocks, so the first tells where the file lies in the tar.
    const body = entry.body.getReader();
    const { value: first } = await body.read();
    await body.cancel();
    if (type === "directory") continue;
    const start = first ? (starts.get(first.buffer) ?? Number.NaN) + first.byteOffset : 0;
    if (Number.isNaN(start)) throw new Error("The decoder copied a block.");
    // A hard link repeats an earlier file. Other links stay as empty files, to be reported.
    const file = (type === "link" && contents.get(linkname)) || tar.slice(start, start + size);
    contents.set(name, file);
    files.push(sourceFileOf({ path: name.replace(/^\.\//, ""), file }));
  }
}

/** Lists a tar's files, as slices of it. A gzipped one is first unpacked to temporary storage. */
export async function openTar(
  given: GivenFile,
  isGzipped: boolean,
  signal?: AbortSignal,
): Promise<SourceFile[]> {
  try {
    return await list(isGzipped ? await gunzip(given, signal) : given.file, given, signal);
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof ArchiveError) throw error;
    const other = isGzipped ? " It may also hold no tar, or be too large to unpack here." : "";
    throw new ArchiveError(given.path, `This archive is damaged or cut short.${other}`);
  }
}
