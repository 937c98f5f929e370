// The package in a browser or a bundler.
import { usePackagedWeights } from "./photos/weights.ts";

export { default } from "../pkg/whisker.js";
export * from "./api.ts";

/** scripts/package/assemble.ts writes this out, in the form by which bundlers find files. */
declare const PACKAGED_WEIGHTS: Record<string, string>;

usePackagedWeights(PACKAGED_WEIGHTS);
