// The package in a browser or a bundler.
import { modelLoader } from "./model.ts";

export * from "../pkg/whisker.js";
export { default } from "../pkg/whisker.js";
export type { Classification, ExportedModel, ImagePixels, ModelFile } from "./model.ts";

/** Loads an `.onnx` file that Whisker exported. It needs no `init`. */
export const loadModel = modelLoader();
