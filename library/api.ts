// What the package exports, in browsers and in Node.
export * from "../pkg/whisker.js";
export type { Classification, ImagePixels } from "../pkg/whisker-vision.js";
export type { FileInput, PhotoInput } from "./inputs.ts";
export { loadModel, type Model } from "./models/model.ts";
