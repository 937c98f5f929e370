// The layout rules of src/layout, in the vision worker.
export { findDuplicates, readLayout, tablesAmong } from "../../pkg/whisker-vision.js";
