// The worker that reads the course's `.h5` files, for the lesson and for imports.
import { transfer } from "comlink";
import init, { type CourseFile, convertCourseFiles, readCourseFile } from "../pkg/whisker-hdf5.js";
import { type Bytes, bytesOf } from "./bytes.ts";
import { serve } from "./workers/serve.ts";

const jobs = {
  async read(file: Blob | Bytes): Promise<CourseFile> {
    const found = readCourseFile(await bytesOf(file));
    const buffers = [found.train, found.test].flatMap((split) => split?.pixels.buffer ?? []);
    return transfer(found, buffers);
  },

  /** Joins the training and the test file into what `Dataset.fromBytes` reads. */
  async convert(files: Blob[]): Promise<Blob> {
    return new Blob([convertCourseFiles(await Promise.all(files.map(bytesOf))) as Bytes]);
  },
};

export type Hdf5Jobs = typeof jobs;

serve(init, jobs);
