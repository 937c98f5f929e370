import { expose } from "comlink";
import init, { convertCourseFiles, readCourseFile } from "../../pkg/whisker-hdf5.js";

const bytesOf = async (file: Blob) => new Uint8Array(await file.arrayBuffer());

const converter = {
  async describe(file: Blob): Promise<{ classes: number; train: boolean; test: boolean }> {
    await init();
    const { classes, train, test } = readCourseFile(await bytesOf(file));
    return { classes: classes.length, train: !!train, test: !!test };
  },
  async convert(files: Blob[]): Promise<Blob> {
    await init();
    const converted = convertCourseFiles(await Promise.all(files.map(bytesOf)));
    return new Blob([converted as Uint8Array<ArrayBuffer>]);
  },
};

export type Converter = typeof converter;
expose(converter);
