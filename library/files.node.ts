// The names of files.browser.ts, for Node. scripts/package/assemble.ts puts the files in pkg/.

export const inPackage = (path: string) => import.meta.resolve(`whisker-classifier/pkg/${path}`);

export const hdf5Wasm = inPackage("whisker-hdf5_bg.wasm");
export const visionWasm = inPackage("whisker-vision_bg.wasm");
export const hdf5Script = inPackage("bin/hdf5.worker.js");
export const visionScript = inPackage("bin/vision.worker.js");

export const decoders = { libavif: inPackage("avif_dec.wasm"), libheif: inPackage("libheif.wasm") };
