// What a worker does with a photo.
import { transfer } from "comlink";
import { Extractor, featureInfo, type Picture, type Regions } from "../../pkg/whisker-vision.js";
import { type Bytes, bytesOf } from "../bytes.ts";
import { isRefusal } from "../errors.ts";
import { decode, storedCopyOf } from "./decode/decode.ts";
import type { FeatureKind, Photo, Pixels, SentPhoto, Task } from "./types.ts";

const extractors = new Map<FeatureKind, Extractor>();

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

async function readPhoto(source: SentPhoto, task: Task): Promise<Photo> {
  const copy = task.copy || task.identify ? await storedCopyOf(source) : undefined;
  const [jpeg, id] = [copy?.jpeg(), copy?.id()];
  const picture = copy?.intoPicture() ?? (await decode(source));
  try {
    const photo = describe(picture, task);
    if (jpeg && task.copy) photo.copy = new Blob([jpeg], { type: "image/jpeg" });
    if (task.identify) Object.assign(photo, { id, fingerprint: picture.fingerprint() });
    return photo;
  } finally {
    picture.free();
  }
}

export const photoJobs = {
  /** False if the weights are damaged. */
  async loadExtractor(kind: FeatureKind, weights?: Blob | Bytes): Promise<boolean> {
    const bytes = weights && (await bytesOf(weights));
    try {
      extractors.set(kind, new Extractor(kind, bytes));
      return true;
    } catch (error) {
      if (isRefusal(error)) return false;
      throw error;
    }
  },

  /** The photo's features of each of these kinds, region by region. */
  async regions(source: SentPhoto, kinds: readonly FeatureKind[]): Promise<Regions[]> {
    const photo = await readPhoto(source, { features: [], squares: kinds });
    const seen = photo.seen as Record<FeatureKind, Pixels>;
    return kinds.map((kind) => (extractors.get(kind) as Extractor).regions(seen[kind].rgb));
  },

  async read(source: SentPhoto, task: Task): Promise<Photo> {
    const photo = await readPhoto(source, task);
    const squares = Object.values(photo.seen ?? {}).map(({ rgb }) => rgb);
    const buffers = [...Object.values(photo.features), ...squares].map(({ buffer }) => buffer);
    return transfer(photo, buffers);
  },
};
