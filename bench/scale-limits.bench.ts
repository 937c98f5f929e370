// A project at the stated limits: the most photos, 320×240, in the most classes.
import { MAX_CLASSES, MAX_PHOTOS } from "../library/import/limits.ts";
import { drawnZip, measureProject } from "./support/project-load.ts";
import { reportProject } from "./support/project-report.ts";

const zip = await drawnZip(MAX_CLASSES, MAX_PHOTOS / MAX_CLASSES, 320);
reportProject(
  `${MAX_PHOTOS} photos in ${MAX_CLASSES} classes`,
  await measureProject(zip, MAX_PHOTOS),
);
