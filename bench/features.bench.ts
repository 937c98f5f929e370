// One photo's features on one thread in each browser, against onnxruntime-web at its quickest.
import assert from "node:assert/strict";
import { NETWORKS } from "../library/networks.ts";
import { serve } from "../library/node/serve.ts";
import { launchBrowser } from "../scripts/browser.ts";
import type { race } from "./support/features-page.js";
import { PEER_GRAPHS, peerGraphs, quickest } from "./support/peer-graphs.ts";
import { median, report } from "./support/report.ts";

/** `within` is how far the features may be from the peer's in f32, as a share of their length. */
const RACES = [
  { kind: "fast", rounds: 60, within: 1e-3, floor: 0.8, goal: 2 },
  { kind: "sharp", rounds: 9, within: 0.025, floor: 2, goal: 3 },
] as const;

const mounts = {
  "/pkg/": "pkg",
  "/data/": "data",
  [`/${PEER_GRAPHS}/`]: PEER_GRAPHS,
  "/ort/": "node_modules/onnxruntime-web/dist",
  "/": "bench/support",
};
const { url, server } = await serve(mounts, 0);

for (const { kind, rounds, within, floor, goal } of RACES) {
  const file = `data/weights/${NETWORKS[kind].served.file}`;
  const job = JSON.stringify({ kind, file, peers: await peerGraphs(file, ["features"]), rounds });
  for (const name of ["chromium", "firefox"] as const) {
    const browser = await launchBrowser(name);
    try {
      const page = await browser.newPage();
      await page.goto(`${url}blank.html`);
      const { times, difference } = (await page.evaluate(
        `import("/features-page.js").then(({ race }) => race(${job}))`,
      )) as Awaited<ReturnType<typeof race>>;
      assert.ok(difference < within, `The ${kind} features are off by ${difference}`);
      const medians = Object.entries(times).map(([name, all]) => [name, median(all)] as const);
      const { Whisker: ours = Number.NaN, ...peers } = Object.fromEntries(medians);
      const peer = quickest(peers);
      report({
        name: `${kind} features in ${name}, against onnxruntime-web at its quickest`,
        value: peer.time / ours,
        unit: "×",
        ...(name === "chromium" && { floor, goal }),
        detail: `${ours.toFixed(1)} ms against ${peer.all}; the features differ from its f32 by ${difference.toExponential(0)} of their length`,
      });
    } finally {
      await browser.close();
    }
  }
  report({
    name: `${kind} weights as served`,
    value: NETWORKS[kind].served.bytes / 1e6,
    unit: " MB",
    ...(kind === "fast" && { floor: 6, goal: 3, lowerIsBetter: true }),
  });
}
server.close();
