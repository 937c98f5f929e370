// One photo's features on one thread in each browser, against onnxruntime-web on the same file.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import networks from "../data/networks.json" with { type: "json" };
import { serve } from "../library/node/serve.ts";
import { launchBrowser } from "../scripts/browser.ts";
import type { race } from "./support/features-page.js";
import { median, report } from "./support/report.ts";

const RACES = [
  { kind: "fast", rounds: 120, floor: 0.8 },
  { kind: "sharp", rounds: 12, floor: 0.9 },
] as const;

const mounts = {
  "/pkg/": "pkg",
  "/data/": "data",
  "/ort/": "node_modules/onnxruntime-web/dist",
  "/": "bench/support",
};
const { url, server } = await serve(mounts, 0);

for (const name of ["chromium", "firefox"] as const) {
  const browser = await launchBrowser(name);
  try {
    const page = await browser.newPage();
    await page.goto(`${url}blank.html`);
    for (const { kind, rounds, floor } of RACES) {
      const { file } = networks[kind].served;
      const job = JSON.stringify({ kind, file, rounds });
      const { ours, theirs, difference } = (await page.evaluate(
        `import("/features-page.js").then(({ race }) => race(${job}))`,
      )) as Awaited<ReturnType<typeof race>>;
      assert.ok(difference < 1e-3, `The ${kind} features differ by ${difference} of their length`);
      report({
        name: `${kind} features in ${name}, against onnxruntime-web`,
        value: median(theirs) / median(ours),
        unit: "×",
        ...(name === "chromium" && { floor, goal: 2 }),
        detail: `${median(ours).toFixed(1)} ms against ${median(theirs).toFixed(1)} ms; the features differ by ${difference.toExponential(0)} of their length`,
      });
    }
  } finally {
    await browser.close();
  }
}
server.close();

for (const { kind } of RACES) {
  report({
    name: `${kind} weights as served`,
    value: statSync(`data/weights/${networks[kind].served.file}`).size / 1e6,
    unit: " MB",
    ...(kind === "fast" && { floor: 6, goal: 3, lowerIsBetter: true }),
  });
}
