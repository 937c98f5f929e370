import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";

describe("the notices", () => {
  const notices = readFileSync("pkg/notices.txt", "utf8");
  const lists = (name) => notices.includes(`\n${name} `);

  test("are the same on the site and in the package, and name no folder of the builder's", () => {
    assert.equal(readFileSync("dist/notices.txt", "utf8"), notices);
    assert.doesNotMatch(notices, /node_modules|\.cargo/);
  });

  test("give libheif's and libde265's notice, with the texts of the LGPL and the GPL", () => {
    assert.match(notices, /libheif +Copyright.*\n.*Source.*\n +libde265 +Copyright/);
    for (const title of ["GNU LESSER GENERAL PUBLIC LICENSE", "GNU GENERAL PUBLIC LICENSE"])
      assert.match(notices, new RegExp(`${title}\\s+Version 3, 29 June 2007`));
  });

  test("name every crate whose source files a wasm module names", () => {
    const wasm = readFileSync("pkg/whisker-vision_bg.wasm", "latin1");
    const crates = wasm.matchAll(/(?<!\/rust\/deps)\/([\w-]+)-(\d+\.\d+\.\d+)\/src\//g);
    const found = new Set([...crates].map(([, name, version]) => `${name} ${version},`));
    assert.ok(found.size > 5);
    for (const crate of found) assert.ok(notices.includes(`\n${crate}`), crate);
  });

  test("name the packages that are shipped, those that they need, and no tool", () => {
    for (const name of ["preact", "@preact/signals-core", "undici", "workbox-core", "libheif-js"])
      assert.ok(lists(name), name);
    for (const name of ["typescript", "puppeteer-core", "proptest"]) assert.ok(!lists(name), name);
  });
});
