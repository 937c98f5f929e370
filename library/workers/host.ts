// What differs between a browser and Node. `#workers/host` is host.browser.ts or host.node.ts.
import type { Endpoint } from "comlink";

export interface Thread {
  endpoint: Endpoint;
  /** Whether the thread keeps the process alive. */
  setBusy(isBusy: boolean): void;
  end(): void;
}

export interface Host {
  /** How many workers can compute at once, and the bytes of memory that they may share. */
  cores: number;
  memory: number;
  startThread(script: string, onDeath: (cause?: unknown) => void): Thread;
  /** In a worker, the way to the thread that started it. */
  parent(): Endpoint;
  /** Reads one of the package's own files, by its address in `#files`. */
  load(address: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Node cannot send a worker a Blob that stands for a file on disk. */
  sendsBlobs: boolean;
  /** A file's contents in a form that can be sent to a worker. */
  sendable(file: Blob): Promise<Blob | Uint8Array<ArrayBuffer>>;
  /** The picture of a file that this host's workers have no decoder for. */
  decode?(file: Uint8Array<ArrayBuffer>): Promise<ImageBitmap> | undefined;
  /** A timer that does not keep the process alive. */
  later(action: () => void, milliseconds: number): ReturnType<typeof setTimeout>;
}
