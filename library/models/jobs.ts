// What a worker does with exported models. It knows each by the number that `PooledModel` gave it.
import { type Classification, ExportedModel, type Picture } from "../../pkg/whisker-vision.js";
import { decode } from "../photos/decode/decode.ts";
import type { Pixels, SentPhoto } from "../photos/types.ts";

const models = new Map<number, ExportedModel>();
const modelOf = (id: number) => models.get(id) as ExportedModel;

async function withPicture<T>(photo: SentPhoto, work: (picture: Picture) => T): Promise<T> {
  const picture = await decode(photo);
  try {
    return work(picture);
  } finally {
    picture.free();
  }
}

export const modelJobs = {
  loadModel(id: number, file: Uint8Array): void {
    models.set(id, ExportedModel.fromBytes(file));
  },

  describeModel(id: number): { labels: string[]; features: string } {
    const { labels, features } = modelOf(id);
    return { labels, features };
  },

  classifyPhoto: (photo: SentPhoto, id: number): Promise<Classification> =>
    withPicture(photo, (picture) => modelOf(id).classifyPicture(picture)),

  examinePhoto: (photo: SentPhoto, id: number): Promise<Classification & { seen: Pixels }> =>
    withPicture(photo, (picture) => {
      const rgb = modelOf(id).seen(picture);
      const side = Math.sqrt(rgb.length / 3);
      return { ...modelOf(id).classifyPicture(picture), seen: { width: side, height: side, rgb } };
    }),

  freeModel(id: number): void {
    models.get(id)?.free();
    models.delete(id);
  },
};
