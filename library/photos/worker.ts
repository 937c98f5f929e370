import { expose, transfer } from "comlink";
import init, { Extractor, featureInfo, type Picture } from "../../pkg/whisker-vision.js";
import { copyOf, decode } from "./decode/decode.ts";
import {
  type FeatureKind,
  type Photo,
  PhotoError,
  type PhotoErrorKind,
  type PhotoSource,
  type Pixels,
  type Task,
} from "./types.ts";

const extractors = new Map<FeatureKind, Extractor>();

/** True for a refusal with a reason, false for a crash. */
const isRefusal = (error: unknown): error is PhotoError =>
  error instanceof PhotoError || (error instanceof Error && error.name === "WhiskerError");

/** Takes a lock for life, and gives its name. Pages on plain HTTP have no locks. */
function holdLock(): Promise<string | undefined> {
  return new Promise((resolve) => {
    if (!isSecureContext) return resolve(undefined);
    const name = `whisker-reader-${crypto.randomUUID()}`;
    const forever = () => new Promise(() => resolve(name));
    navigator.locks.request(name, forever).catch(() => resolve(undefined));
  });
}

function describe(picture: Picture, task: Task): Photo {
  const features = {} as Record<FeatureKind, Float32Array>;
  const seen = {} as Record<FeatureKind, Pixels>;
  for (const kind of new Set([...task.features, ...task.squares])) {
    const { side } = featureInfo(kind);
    const rgb = picture.square(side);
    if (task.squares.includes(kind)) seen[kind] = { width: side, height: side, rgb };
    if (task.features.includes(kind))
      features[kind] = (extractors.get(kind) as Extractor).extract(rgb);
  }
  return task.squares.length ? { features, seen } : { features };
}

async function readPhoto(source: PhotoSource, task: Task): Promise<Photo> {
  const copy = task.copy ? await copyOf(source) : undefined;
  const stored = copy && { copy: new Blob([copy], { type: "image/jpeg" }) };
  const picture = await decode(copy ?? source);
  try {
    return { ...describe(picture, task), ...stored };
  } finally {
    picture.free();
  }
}

const reader = {
  async start(module: WebAssembly.Module) {
    await init({ module_or_path: module });
    return holdLock();
  },

  /** False if the weights are damaged. */
  async load(kind: FeatureKind, weights?: Blob): Promise<boolean> {
    const bytes = weights && new Uint8Array(await weights.arrayBuffer());
    try {
      extractors.set(kind, new Extractor(kind, bytes));
      return true;
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  },

  async read(
    source: PhotoSource,
    task: Task,
  ): Promise<Photo | { problem: PhotoErrorKind; message: string }> {
    try {
      const photo = await readPhoto(source, task);
      const squares = Object.values(photo.seen ?? {}).map(({ rgb }) => rgb);
      const buffers = [...Object.values(photo.features), ...squares].map(({ buffer }) => buffer);
      return transfer(photo, buffers);
    } catch (error) {
      if (isRefusal(error)) return { problem: error.kind, message: error.message };
      throw error;
    }
  },
};

export type Reader = typeof reader;

expose(reader);
