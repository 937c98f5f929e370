import { serve } from "./serve.ts";
import { prepareData } from "./setup/data.ts";
import { buildSite } from "./setup/site.ts";

await buildSite();
await prepareData("data");
const { url } = await serve({ "/data/": "data", "/": "dist" }, Number(process.env.PORT ?? 5173));
console.log(`\nWhisker is at ${url}`);
