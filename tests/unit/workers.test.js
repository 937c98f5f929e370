import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

test("every worker starts through startWorker, which puts it under the page's policy", () => {
  const starters = ["www", "library"]
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((path) => join(folder, path)))
    .filter((path) => /\.tsx?$/.test(path) && !path.startsWith(join("library", "node")))
    .filter((path) => /new (Shared)?Worker\(|\?worker"/.test(readFileSync(path, "utf8")));
  assert.deepEqual(
    starters.sort(),
    ["host.node.ts", "start.ts"].map((name) => join("library", "workers", name)),
  );
});
