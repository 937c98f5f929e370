// Each format, small and large, from a drop on Learn to both answers. With WHISKER_BASELINE set to
// a built checkout of another version, the two take turns.
import { mkdirSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { serve } from "../library/node/serve.ts";
import { ensurePython } from "../scripts/setup/python.ts";
import { run } from "../scripts/setup/shell.ts";
import { unlessFresh } from "../scripts/setup/stamp.ts";
import { testData } from "./support/peer.ts";
import { drop, giveFiles, openLearn, time, withSite } from "./support/photo-pages.ts";
import { median, report } from "./support/report.ts";

const ROUNDS = 7;
const SCRIPT = "bench/support/save_formats.py";
const folder = resolve("target/bench-formats");
const python = await ensurePython();
await unlessFresh("formats", { inputs: [SCRIPT], outputs: [folder] }, () => {
  mkdirSync(folder, { recursive: true });
  run(python, [SCRIPT, testData("data/formats/jpeg/camera_iphone.jpg"), folder]);
});

const other = process.env.WHISKER_BASELINE;
const baseline = other
  ? await serve({ "/data/": join(other, "data"), "/": join(other, "dist") }, 0)
  : undefined;

await withSite("chromium", "dist", async (browser, url) => {
  const pages = [await openLearn(browser, url)];
  if (baseline) pages.push(await openLearn(browser, baseline.url));
  for (const name of readdirSync(folder)) {
    const times = pages.map((): number[] => []);
    for (const page of pages) await giveFiles(page, [join(folder, name)]);
    for (let round = 0; round <= ROUNDS; round++)
      for (const [index, page] of pages.entries())
        times[index]?.push(await time(page, drop("files")));
    // The first round only warms up.
    const [ours = 0, theirs] = times.map((all) => median(all.slice(1)));
    const detail = `${ours.toFixed(0)} ms against ${theirs?.toFixed(0)} ms for the baseline`;
    if (theirs) report({ name, value: theirs / ours, unit: "×", goal: 1, detail });
    else report({ name, value: ours, unit: " ms" });
  }
});
baseline?.server.close();
