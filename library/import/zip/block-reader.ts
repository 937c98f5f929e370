import { Reader } from "@zip.js/zip.js/lib/zip-core-native.js";

const BLOCK_BYTES = 2 ** 19;
const KEPT_BLOCKS = 48;

/** Reads a blob in blocks, keeping the latest. A trip to the disk costs more than a small photo. */
export class BlockReader extends Reader<Blob> {
  readonly #blob: Blob;
  readonly #blocks = new Map<number, Promise<ArrayBuffer>>();

  constructor(blob: Blob) {
    super(blob);
    this.#blob = blob;
    this.size = blob.size;
  }

  #block(start: number): Promise<ArrayBuffer> {
    const blocks = this.#blocks;
    const block = blocks.get(start) ?? this.#blob.slice(start, start + BLOCK_BYTES).arrayBuffer();
    blocks.delete(start);
    blocks.set(start, block);
    const [oldest = start] = blocks.keys();
    if (blocks.size > KEPT_BLOCKS) blocks.delete(oldest);
    return block;
  }

  override async readUint8Array(offset: number, length: number): Promise<Uint8Array<ArrayBuffer>> {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
    for (let done = 0; done < bytes.length; ) {
      const within = (offset + done) % BLOCK_BYTES;
      const block = new Uint8Array(await this.#block(offset + done - within));
      bytes.set(block.subarray(within, within + bytes.length - done), done);
      done += BLOCK_BYTES - within;
    }
    return bytes;
  }
}
