// The addresses of the files that workers are made of. files.node.ts has the same names.
import libavif from "@jsquash/avif/codec/dec/avif_dec.wasm?url";
import libheif from "libheif-js/libheif-wasm/libheif.wasm?url";

export { default as hdf5Wasm } from "../pkg/whisker-hdf5_bg.wasm?url";
export { default as visionWasm } from "../pkg/whisker-vision_bg.wasm?url";
export { default as hdf5Script } from "./hdf5.worker.ts?worker&url";
export { default as visionScript } from "./vision.worker.ts?worker&url";

/** What a worker loads only when a photo needs it, through `loadDecoder`. */
export const decoders = { libavif, libheif };
