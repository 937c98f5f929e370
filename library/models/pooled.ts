import type { Classification } from "../../pkg/whisker-vision.js";
import { withPhoto } from "../photos/read.ts";
import type { SentPhoto } from "../photos/types.ts";
import { type Request, type Resource, submit, unload } from "../workers/pool.ts";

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
  labels(): Promise<string[]> {
    return submit({ work: (remote) => remote.labelsOf(this.#id), needs: [this.#resource] });
  }

  async classify(
    photo: SentPhoto | Promise<SentPhoto>,
    options: Pick<Request<unknown>, "urgent" | "signal">,
  ): Promise<Classification> {
    this.#jobs++;
    let source: SentPhoto | undefined;
    try {
      source = await photo;
      const request = { ...options, needs: [this.#resource] };
      return await withPhoto(source, request, (remote, sent) =>
        remote.classifyPhoto(sent, this.#id),
      );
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
