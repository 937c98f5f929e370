// The smaller project of `scale-projects`, in Firefox.
import { drawnZip, measureProject } from "./support/project-load.ts";
import { reportProject } from "./support/project-report.ts";

const measured = await measureProject(await drawnZip(26, 20, 640), 26 * 20, "firefox");
reportProject("26 classes of 20 photos, in Firefox", measured);
