// The library's public model.
import init, {
  type Classification,
  ExportedModel,
  type ImagePixels,
} from "../../pkg/whisker-vision.js";
import { type Bytes, bytesOf } from "../bytes.ts";
import { WhiskerError } from "../errors.ts";
import { contentsOf, type FileInput, type PhotoInput, photoNow } from "../inputs.ts";
import { loadOnce } from "../workers/once.ts";
import { visionModule } from "../workers/wasm.ts";
import { PooledModel } from "./pooled.ts";

// A second start would replace the memory that the first one's models live in.
const startVision = loadOnce(async () => init({ module_or_path: await visionModule() }));

/** Workers forget a model that the program has dropped without `free`. */
const dropped = new FinalizationRegistry((pooled: PooledModel) => pooled.free());

interface Parts {
  file: Bytes;
  pooled: PooledModel;
  /** The copy on this thread, which only `classify` needs. */
  local?: ExportedModel | undefined;
}

/** A trained model: the contents of an `.onnx` file, ready to classify. */
export class Model {
  readonly #labels: readonly string[];
  #parts: Parts | undefined;

  private constructor(file: Bytes, labels: readonly string[], local?: ExportedModel) {
    this.#labels = labels;
    this.#parts = { file, local, pooled: new PooledModel(file) };
    dropped.register(this, this.#parts.pooled, this);
  }

  /** @internal Given its `labels`, the file is trusted, and this thread is spared reading it. */
  static async of(file: Bytes, labels?: readonly string[]): Promise<Model> {
    await startVision();
    if (labels) return new Model(file, labels);
    const local = ExportedModel.fromBytes(file);
    return new Model(file, local.labels, local);
  }

  get #live(): Parts {
    if (!this.#parts) throw new WhiskerError("Freed", "This model has been freed.");
    return this.#parts;
  }

  /** The class names, in the order of an answer's `probabilities`. */
  get labels(): string[] {
    void this.#live;
    return [...this.#labels];
  }

  /** Reads a photo as the page does and classifies it, in a worker. Calls run side by side. */
  async classifyPhoto(
    photo: PhotoInput,
    { signal }: { signal?: AbortSignal | undefined } = {},
  ): Promise<Classification> {
    return this.#live.pooled.classify(photoNow(photo), { urgent: true, signal });
  }

  /** Classifies upright RGB or RGBA pixels at once, on this thread. */
  classify(image: ImagePixels): Classification {
    const parts = this.#live;
    parts.local ??= ExportedModel.fromBytes(parts.file);
    return parts.local.classify(image);
  }

  /** The file that `loadModel`, the page and ONNX Runtime read. */
  toOnnx(): Uint8Array<ArrayBuffer> {
    return this.#live.file.slice();
  }

  /** Gives the model's memory back before the garbage collector does. */
  free(): void {
    this.#parts?.local?.free();
    this.#parts?.pooled.free();
    this.#parts = undefined;
    dropped.unregister(this);
  }
}

/** Loads an `.onnx` file that Whisker exported. It needs no `init`. */
export async function loadModel(file: FileInput): Promise<Model> {
  const contents = await contentsOf(file);
  if (contents) return Model.of((await bytesOf(contents)).slice());
  const message = "loadModel takes the file's contents: bytes, a Blob or a fetch's Response.";
  throw Object.assign(new TypeError(message), { kind: "BadArgument" });
}
