// 26 classes of 20 and of 200 photos, 640×480, from a zip, on `fast` features.
import { drawnZip, measureProject } from "./support/project-load.ts";
import { reportProject } from "./support/project-report.ts";
import { report } from "./support/report.ts";

async function run(perClass: number) {
  const measured = await measureProject(await drawnZip(26, perClass, 640), 26 * perClass);
  reportProject(`26 classes of ${perClass} photos`, measured, 1500);
  return { importTime: measured.times.importing.seconds, storage: measured.storedMegabytes };
}

const [small, large] = [await run(20), await run(200)];
const linear = { unit: "×", floor: 12, lowerIsBetter: true };
console.log("From 520 to 5,200 photos");
report({ name: "import time", value: large.importTime / small.importTime, ...linear });
report({ name: "storage", value: large.storage / small.storage, ...linear });
