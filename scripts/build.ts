import { prepareData } from "./setup/data.ts";
import { buildSite } from "./setup/site.ts";

await buildSite();
await prepareData("data");
