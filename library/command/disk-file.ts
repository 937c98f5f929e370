import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import { Readable } from "node:stream";
import type { Bytes } from "../bytes.ts";

/**
 * A file on disk as a Blob, read only when asked. Node's own `openAsBlob` takes no name that is
 * not UTF-8, and reads in small pieces on the main thread.
 */
export class DiskFile extends Blob {
  readonly location: Buffer;
  readonly #start: number;
  readonly #size: number;

  constructor(location: Buffer, size: number, start = 0) {
    super([]);
    this.location = location;
    this.#start = start;
    this.#size = size;
  }

  override get size(): number {
    return this.#size;
  }

  override slice(start = 0, end = this.#size): Blob {
    const within = (at: number) =>
      at < 0 ? Math.max(0, this.#size + at) : Math.min(at, this.#size);
    const size = Math.max(0, within(end) - within(start));
    return new DiskFile(this.location, size, this.#start + within(start));
  }

  override async arrayBuffer(): Promise<ArrayBuffer> {
    const file = await open(this.location);
    try {
      const bytes = Buffer.allocUnsafeSlow(this.#size);
      for (let at = 0; at < bytes.length; ) {
        const { bytesRead } = await file.read(bytes, at, bytes.length - at, this.#start + at);
        if (bytesRead === 0) throw new Error("The file has changed since it was listed.");
        at += bytesRead;
      }
      return bytes.buffer;
    } finally {
      await file.close();
    }
  }

  override async text(): Promise<string> {
    return new TextDecoder().decode(await this.arrayBuffer());
  }

  override stream(): ReadableStream<Bytes> {
    if (this.#size === 0) return super.stream();
    const range = { start: this.#start, end: this.#start + this.#size - 1 };
    return Readable.toWeb(createReadStream(this.location, range)) as ReadableStream<Bytes>;
  }
}
