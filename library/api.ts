// What the package exports, in browsers and in Node.
export * from "../pkg/whisker.js";
export type { Classification, ImagePixels } from "../pkg/whisker-vision.js";
export type { FileInput, PhotoInput } from "./inputs.ts";
export { loadModel, type Model } from "./models/model.ts";
export type { TrainingProgress, TrainingReport } from "./models/report.ts";
export { type Example, type TrainOptions, train } from "./models/train.ts";
