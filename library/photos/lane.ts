import { type Remote, wrap } from "comlink";
import wasmUrl from "../../pkg/whisker-vision_bg.wasm?url";
import { startWorker } from "../workers/start.ts";
import { type FeatureKind, type Photo, PhotoError, type PhotoSource, type Task } from "./types.ts";
import { rejectWeights, weightsOf } from "./weights.ts";
import type { Reader } from "./worker.ts";
import workerUrl from "./worker.ts?worker&url";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Workers that share a module also share the browser's work of optimising it. */
export function visionModule(): Promise<WebAssembly.Module> {
  // Streaming would need the host to send the right content type.
  compiled ??= fetch(wasmUrl)
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  compiled.catch(() => {
    compiled = undefined;
  });
  return compiled;
}

/** One photo worker. Once it is dead, its promises may never settle. */
export class Lane {
  /** False while nothing shows that a worker can run here at all. */
  hasStarted = false;
  readonly #worker = startWorker(workerUrl);
  readonly #reader: Remote<Reader> = wrap(this.#worker);
  readonly #started: Promise<void>;
  readonly #loads = new Map<FeatureKind, Promise<void>>();

  constructor(onDeath: () => void) {
    this.#worker.addEventListener("error", onDeath);
    this.#started = this.#start(onDeath);
    this.#started.catch(onDeath);
  }

  async #start(onDeath: () => void): Promise<void> {
    const lock = await this.#reader.start(await visionModule());
    this.hasStarted = true;
    // No event tells of a killed worker, but the lock that it held comes free.
    if (lock) navigator.locks.request(lock, onDeath).catch(() => {});
  }

  async #load(kind: FeatureKind): Promise<void> {
    if (kind === "pixels") return void (await this.#reader.load(kind));
    if (!(await this.#reader.load(kind, await weightsOf(kind)))) throw await rejectWeights(kind);
  }

  async prepare(kinds: readonly FeatureKind[]): Promise<void> {
    await this.#started;
    for (const kind of kinds) {
      if (!this.#loads.has(kind)) {
        const load = this.#load(kind);
        load.catch(() => this.#loads.delete(kind));
        this.#loads.set(kind, load);
      }
      await this.#loads.get(kind);
    }
  }

  async read(source: PhotoSource, task: Task): Promise<Photo> {
    await this.prepare(task.features);
    const outcome = await this.#reader.read(source, task);
    if ("problem" in outcome) throw new PhotoError(outcome.problem, outcome.message);
    return outcome;
  }

  end(): void {
    this.#worker.terminate();
  }
}
