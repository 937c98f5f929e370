import { DEFAULT_PORT, launch } from "./setup/launch.ts";
import { buildSite } from "./setup/site.ts";

await buildSite();
await launch("dist", "data", process.env.PORT || DEFAULT_PORT);
