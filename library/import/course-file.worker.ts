import { expose, transfer } from "comlink";
import init, { type CourseFile, readCourseFile } from "../../pkg/whisker-hdf5.js";

async function read(file: Blob): Promise<CourseFile> {
  const found = readCourseFile(new Uint8Array(await file.arrayBuffer()));
  const buffers = [found.train, found.test].flatMap((split) => split?.pixels.buffer ?? []);
  return transfer(found, buffers);
}

const api = { start: async () => void (await init()), read };

export type Api = typeof api;
expose(api);
