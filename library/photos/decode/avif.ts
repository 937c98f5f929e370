import createLibavif from "@jsquash/avif/codec/dec/avif_dec.js";
import { loadOnce } from "../../workers/once.ts";
import { loadDecoder } from "../../workers/serve.ts";
import { rowsOf } from "./rows.ts";

/** Gives a function from a file to its picture, or to `undefined` if the file is damaged. */
export const load = loadOnce(async () => {
  const wasmBinary = await loadDecoder("libavif");
  const libavif = await createLibavif({ wasmBinary, locateFile: (name: string) => name });
  return (file: Uint8Array<ArrayBuffer>) => {
    const image = libavif.decode(file, 8);
    if (!image) return;
    const { width, height } = image;
    const data = new Uint8Array(image.data.buffer);
    // libavif leaves turning and colours to its caller.
    return rowsOf({ width, height, stride: 4 * width, data }, true).finishHeif(file, false);
  };
});
