import type { ExportedModel, InitInput } from "../pkg/whisker-vision.js";

export type { Classification, ExportedModel, ImagePixels } from "../pkg/whisker-vision.js";

/** The contents of an `.onnx` file that Whisker exported. */
export type ModelFile = Uint8Array | ArrayBuffer | Blob | Response;

async function bytesOf(file: ModelFile): Promise<Uint8Array> {
  if (ArrayBuffer.isView(file)) return file;
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (file instanceof Response && !file.ok)
    throw new Error(`Cannot load ${file.url}: the server answered ${file.status}.`);
  if (file instanceof Response || file instanceof Blob) return bytesOf(await file.arrayBuffer());
  throw new TypeError("loadModel takes the file's contents: bytes, a Blob or a fetch's Response.");
}

/** `wasm` gives the networks' module where the runtime cannot fetch it by itself. */
export function modelLoader(wasm?: () => InitInput): (file: ModelFile) => Promise<ExportedModel> {
  const start = async () => {
    const vision = await import("../pkg/whisker-vision.js");
    await vision.default(wasm && { module_or_path: wasm() });
    return vision;
  };
  // A second start would replace the memory that the first one's models live in.
  let started: ReturnType<typeof start> | undefined;
  return async (file) => {
    started ??= start().catch((error) => {
      started = undefined;
      throw error;
    });
    const [vision, bytes] = await Promise.all([started, bytesOf(file)]);
    return vision.ExportedModel.fromBytes(bytes);
  };
}
