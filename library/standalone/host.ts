// `#workers/host` in a standalone script, which may be opened from disk and can fetch nothing.
import { host as browser, threadOf } from "../workers/host.browser.ts";
import type { Host } from "../workers/host.ts";
import { unpack } from "./packing.ts";

let address: string | undefined;

export const host: Host = {
  ...browser,
  startThread(code, onDeath) {
    address ??= URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    // A page from disk may start classic workers only.
    return threadOf(new Worker(address), onDeath);
  },
  load: unpack,
};
