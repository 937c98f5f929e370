import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { test } from "node:test";

/** `[from, to]` for each import that leads from one folder into a sibling of it. */
function* crossings() {
  for (const top of ["www", "library"]) {
    for (const name of readdirSync(top, { recursive: true }).filter((it) => /\.tsx?$/.test(it))) {
      const file = join(top, name);
      for (const [, path] of readFileSync(file, "utf8").matchAll(
        /(?:from |import\()"([.#][^"]+)"/g,
      )) {
        const target = path[0] === "#" ? join("library", path.slice(1)) : join(dirname(file), path);
        const [from, to] = [file, target].map((each) => dirname(each).split(sep));
        const fork = from.findIndex((part, depth) => part !== to[depth]);
        if (fork >= 0 && fork < to.length)
          yield [from, to].map((parts) => parts.slice(0, fork + 1).join("/"));
      }
    }
  }
}

test("no two folders import each other, and the library needs neither page nor scripts", () => {
  const imports = new Set(Array.from(crossings(), (pair) => pair.join(" → ")));
  assert.ok(imports.has("www → library"));
  const isMutual = (each) => imports.has(each.split(" → ").reverse().join(" → "));
  assert.deepEqual([...imports].filter(isMutual), []);
  assert.ok(!imports.has("library → scripts"));
});
