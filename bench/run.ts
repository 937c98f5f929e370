// `npm run bench` runs the comparisons; `npm run bench -- training scale-limits` the named suites.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { prepareData } from "../library/node/data.ts";
import { announce, run, SetupError } from "../scripts/setup/shell.ts";
import { buildSite } from "../scripts/setup/site.ts";
import { unlessFresh } from "../scripts/setup/stamp.ts";
import { missedFloors } from "./support/report.ts";

const SUFFIX = ".bench.ts";
const suites = readdirSync("bench")
  .filter((name) => name.endsWith(SUFFIX))
  .map((name) => name.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !suites.includes(name));
if (unknown)
  throw new SetupError(`No suite is called ${unknown}. There are: ${suites.join(", ")}.`);

await buildSite();
await prepareData("data");
const peers = {
  inputs: ["bench/package-lock.json"],
  outputs: ["bench/node_modules/.package-lock.json"],
};
await unlessFresh("peers", peers, () =>
  run("npm", ["ci", "--ignore-scripts", "--prefix", "bench"]),
);

console.log(`${cpus().length} cores, ${cpus()[0]?.model}`);
// The scale suites take long and compare with no peer, so they run only when named.
for (const suite of asked.length ? asked : suites.filter((name) => !name.startsWith("scale-"))) {
  announce(suite);
  await import(`./${suite}${SUFFIX}`);
}
if (missedFloors.length)
  throw new SetupError(`These missed their floor:\n  ${missedFloors.join("\n  ")}`);
