// npm runs this before it packs, and when it installs from a git URL.
import { buildSite } from "../setup/site.ts";
import { undoLinkToClone } from "./global-install.ts";

await buildSite();
undoLinkToClone();
