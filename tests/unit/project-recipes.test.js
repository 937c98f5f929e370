import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { featureInfo, fingerprintVersion, initSync } from "../../pkg/whisker-vision.js";
import { recipeOf } from "../../www/project/feature-cache.ts";

// Were one to lag behind the core, stored features would be mixed with different new ones.
test("the page stores features and fingerprints under the core's versions", () => {
  initSync({ module: readFileSync("pkg/whisker-vision_bg.wasm") });
  for (const kind of ["pixels", "fast", "sharp"])
    assert.equal(recipeOf(kind), featureInfo(kind).version);
  assert.equal(recipeOf("fingerprint"), fingerprintVersion());
});
