// 26 classes of 200 photos as a camera saves them: 8 megapixels each, in a zip of about 10 GB.
import { drawnZip, measureProject } from "./support/project-load.ts";
import { reportProject } from "./support/project-report.ts";

const measured = await measureProject(await drawnZip(26, 200, 3264), 26 * 200);
reportProject("26 classes of 200 camera photos", measured, 1500);
