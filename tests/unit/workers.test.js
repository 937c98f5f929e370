import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

test("every worker starts through startWorker, which puts it under the page's policy", () => {
  const starters = readdirSync("www", { recursive: true })
    .filter((path) => /\.tsx?$/.test(path))
    .filter((path) =>
      /new (Shared)?Worker\(|\?worker"/.test(readFileSync(join("www", path), "utf8")),
    );
  assert.deepEqual(starters, [join("ui", "worker.ts")]);
});
