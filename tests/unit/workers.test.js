import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

test("workers start only in the places that put them under the page's policy", () => {
  const starters = ["www", "library"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith(join("library", "node")))
    .filter((path) => /new (Shared)?Worker\(|\?worker"/.test(readFileSync(path, "utf8")));
  // A standalone page starts its workers from blobs, which inherit its policy.
  const allowed = ["standalone/host.ts", "workers/host.node.ts", "workers/start.ts"];
  assert.deepEqual(
    starters.sort(),
    allowed.map((path) => join("library", path)),
  );
});
