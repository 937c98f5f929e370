// `#files` in a standalone script. In place of each address stands the file itself, for host.ts.
import type { Engine } from "./link.ts";

declare const ENGINE: Engine;

export const visionScript = ENGINE.worker;
export const visionWasm = ENGINE.vision;
/** Every browser that Whisker supports reads AVIF by itself. */
export const decoders = { libheif: ENGINE.libheif };
/** Running a model needs no HDF5. */
export const [hdf5Script, hdf5Wasm] = ["", ""];
