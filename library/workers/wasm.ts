// Connections to the library's two workers, one for each wasm module.
import type { Remote } from "comlink";
import { decoders, hdf5Script, hdf5Wasm, visionScript, visionWasm } from "#files";
import { host } from "#workers/host";
import { isRefusal, WhiskerError } from "../errors.ts";
import type { Hdf5Jobs } from "../hdf5.worker.ts";
import type { VisionJobs } from "../vision.worker.ts";
import { Connection, notLoaded, type Work } from "./connection.ts";
import { loadOnce } from "./once.ts";
import type { Startable } from "./serve.ts";

/** Workers that share a module also share the work of optimising it. */
const compile = (address: string) =>
  // Streaming would need the host to send the right content type.
  loadOnce(async () => WebAssembly.compile(await host.load(address).catch(notLoaded)));

export const visionModule = compile(visionWasm);
// Marked as pure, so that the package for browsers can leave HDF5 out.
const hdf5Module = /* @__PURE__ */ compile(hdf5Wasm);

/** A worker that `serve`s jobs. A refusal leaves it running; after a crash its memory is unsound. */
class WasmConnection<Jobs> extends Connection<Jobs> {
  /** False while nothing shows that a worker can run here at all. */
  hasStarted = false;
  readonly #started: Promise<void>;

  constructor(script: string, module: Promise<WebAssembly.Module>) {
    super(script);
    this.#started = super.call((remote) =>
      this.#start(remote as unknown as Remote<Startable>, module),
    );
    this.#started.catch((cause) => this.died(cause));
  }

  async #start(remote: Remote<Startable>, module: Promise<WebAssembly.Module>): Promise<void> {
    const lock = await remote.start(await module, decoders).catch(notLoaded);
    this.hasStarted = true;
    // No event tells of a killed worker, but the lock that it held comes free.
    if (lock) navigator.locks.request(lock, () => this.died()).catch(() => {});
  }

  override async call<T>(work: Work<Jobs, T>): Promise<T> {
    try {
      return await super.call((remote) => this.#started.then(() => work(remote)));
    } catch (error) {
      if (!isRefusal(error)) this.end(error);
      throw error;
    }
  }

  protected override died(cause?: unknown): void {
    const message = "The work stopped unexpectedly. This device may be short of memory.";
    if (this.hasStarted) this.end(new WhiskerError("Crashed", message, { cause }));
    else super.died(cause);
  }
}

export class VisionConnection extends WasmConnection<VisionJobs> {
  constructor() {
    super(visionScript, visionModule());
  }
}

/** Gives a function that does one job in a new worker, whose memory goes back when the job ends. */
const inOwnWorker =
  <Jobs>(connect: () => Connection<Jobs>) =>
  async <T>(work: Work<Jobs, T>, signal?: AbortSignal): Promise<T> => {
    signal?.throwIfAborted();
    const connection = connect();
    const cancel = () => connection.end(signal?.reason);
    signal?.addEventListener("abort", cancel);
    try {
      return await connection.call(work);
    } finally {
      signal?.removeEventListener("abort", cancel);
      connection.end();
    }
  };

export const visionWorker = inOwnWorker(() => new VisionConnection());
export const hdf5Worker = /* @__PURE__ */ inOwnWorker(
  () => new WasmConnection<Hdf5Jobs>(hdf5Script, hdf5Module()),
);
