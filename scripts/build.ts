import { parseArgs } from "node:util";
import { prepareData } from "../library/node/data.ts";
import { publishData } from "./setup/publish.ts";
import { buildSite } from "./setup/site.ts";

const { values } = parseArgs({ options: { "with-course-photos": { type: "boolean" } } });

await buildSite();
await prepareData("data");
await publishData("data", "dist", { withCoursePhotos: values["with-course-photos"] });
