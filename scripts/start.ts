import { serve } from "./serve.ts";
import { prepareFirstData, prepareNetwork } from "./setup/data.ts";
import { buildSite } from "./setup/site.ts";

await buildSite();
await prepareFirstData("data");
const { url } = await serve({ "/data/": "data", "/": "dist" }, Number(process.env.PORT ?? 5173));
console.log(`\nWhisker is at ${url}`);
await prepareNetwork("data", "sharp");
