// What a worker does with exported models. It knows each by the number that `PooledModel` gave it.
import { type Classification, ExportedModel } from "../../pkg/whisker-vision.js";
import { decode } from "../photos/decode/decode.ts";
import type { SentPhoto } from "../photos/types.ts";

const models = new Map<number, ExportedModel>();

export const modelJobs = {
  loadModel(id: number, file: Uint8Array): void {
    models.set(id, ExportedModel.fromBytes(file));
  },

  labelsOf: (id: number): string[] => (models.get(id) as ExportedModel).labels,

  async classifyPhoto(photo: SentPhoto, id: number): Promise<Classification> {
    const picture = await decode(photo);
    try {
      return (models.get(id) as ExportedModel).classifyPicture(picture);
    } finally {
      picture.free();
    }
  },

  freeModel(id: number): void {
    models.get(id)?.free();
    models.delete(id);
  },
};
