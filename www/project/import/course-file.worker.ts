import { expose, transfer } from "comlink";
import init, { type CourseFile, readCourseFile } from "../../../pkg/whisker-hdf5.js";

async function read(file: Blob): Promise<CourseFile> {
  await init();
  const found = readCourseFile(new Uint8Array(await file.arrayBuffer()));
  const buffers = [found.train, found.test].flatMap((split) => split?.pixels.buffer ?? []);
  return transfer(found, buffers);
}

export type ReadCourseFile = typeof read;

expose(read);
