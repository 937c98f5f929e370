import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { featureInfo, initSync } from "../../pkg/whisker-vision.js";
import { RECIPES } from "../../www/project/feature-cache.ts";

// Were one to lag behind the core, stored features would be mixed with different new ones.
test("the page stores features under the core's version of each kind", () => {
  initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
  for (const kind of ["pixels", "fast", "sharp"])
    assert.equal(RECIPES[kind], featureInfo(kind).version);
});
