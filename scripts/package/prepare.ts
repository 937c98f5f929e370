// npm runs this before it packs, and when it installs from a git URL.
import { buildSite } from "../setup/site.ts";

await buildSite();
