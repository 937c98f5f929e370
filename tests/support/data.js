import { existsSync } from "node:fs";
import { resolve } from "node:path";

/** A path under the real test data, such as `shared("data/formats")`. */
export const shared = (...parts) => resolve(process.env.WHISKER_TEST_DATA ?? "missing", ...parts);

/** Test options that skip where a path is missing. In CI, that is a failure instead. */
export function needs(...paths) {
  const missing = paths.find((path) => !existsSync(path));
  if (missing && process.env.CI) throw new Error(`CI needs ${missing}`);
  return { skip: missing ? `needs ${missing}` : false };
}

export const COURSE_SET = "data/catvnoncat.safetensors";
