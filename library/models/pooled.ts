import type { Classification } from "../../pkg/whisker-vision.js";
import { withPhoto } from "../photos/read.ts";
import type { Pixels, SentPhoto } from "../photos/types.ts";
import { type Request, type Resource, submit, unload } from "../workers/pool.ts";

type Options = Pick<Request<unknown>, "urgent" | "signal">;

let lastId = 0;

/** An exported `.onnx` file, which each of the pool's workers loads when it first needs it. */
export class PooledModel {
  readonly #id = ++lastId;
  readonly #resource: Resource;
  #jobs = 0;
  #isFreed = false;

  constructor(file: Uint8Array) {
    const id = this.#id;
    this.#resource = { bytes: file.length, load: (remote) => remote.loadModel(id, file) };
  }

  /** Rejects if the file is not an export. */
  describe(): Promise<{ labels: string[]; features: string }> {
    const needs = [this.#resource];
    return submit({ work: (remote) => remote.describeModel(this.#id), needs, urgent: true });
  }

  classify(photo: SentPhoto | Promise<SentPhoto>, options: Options): Promise<Classification> {
    return this.#run(photo, options, (remote, sent) => remote.classifyPhoto(sent, this.#id));
  }

  /** Also gives the square that the model saw. */
  examine(photo: SentPhoto, options: Options): Promise<Classification & { seen: Pixels }> {
    return this.#run(photo, options, (remote, sent) => remote.examinePhoto(sent, this.#id));
  }

  async #run<T>(
    photo: SentPhoto | Promise<SentPhoto>,
    options: Options,
    work: Parameters<typeof withPhoto<T>>[2],
  ): Promise<T> {
    this.#jobs++;
    let source: SentPhoto | undefined;
    try {
      source = await photo;
      return await withPhoto(source, { ...options, needs: [this.#resource] }, work);
    } finally {
      if (source && "close" in source) source.close();
      this.#jobs--;
      if (this.#isFreed) this.free();
    }
  }

  /** Photos that are on their way still get their answers. */
  free(): void {
    this.#isFreed = true;
    if (this.#jobs === 0) unload(this.#resource, (remote) => remote.freeModel(this.#id));
  }
}
