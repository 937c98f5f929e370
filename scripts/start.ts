import { DEFAULT_PORT, launch } from "../library/node/launch.ts";
import { buildSite } from "./setup/site.ts";

await buildSite();
await launch("dist", "data", process.env.PORT || DEFAULT_PORT);
