// A project at the stated limits: the most photos, 320×240, in the most classes. With
// WHISKER_BASELINE set to a built checkout of another version, that one is measured too.
import { MAX_CLASSES, MAX_PHOTOS } from "../library/import/limits.ts";
import { drawnZip, measureProject } from "./support/project-load.ts";
import { reportProject } from "./support/project-report.ts";
import { report } from "./support/report.ts";

const title = `${MAX_PHOTOS} photos in ${MAX_CLASSES} classes`;
const zip = await drawnZip(MAX_CLASSES, MAX_PHOTOS / MAX_CLASSES, 320);
const ours = await measureProject(zip, MAX_PHOTOS);
reportProject(title, ours, 1500);

const checkout = process.env.WHISKER_BASELINE;
if (checkout) {
  const baseline = await measureProject(zip, MAX_PHOTOS, "chromium", checkout);
  reportProject(`${title}, in the baseline`, baseline);
  const value = baseline.times.training.seconds / ours.times.training.seconds;
  report({
    name: "Training and validation, against the baseline",
    value,
    unit: "×",
    floor: 2.5,
    goal: 10,
  });
}
