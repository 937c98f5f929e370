// `#workers/host` in a standalone script, which may be opened from disk and can fetch nothing.
import { PhotoError } from "../photos/types.ts";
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
  // WebKit does not let a worker read a Blob in a page from disk, so AVIF is decoded here too.
  sendsBlobs: false,
  decode(file) {
    if (!/^ftypavi[fs]/.test(String.fromCharCode(...file.subarray(4, 12)))) return;
    return createImageBitmap(new Blob([file])).catch(() => {
      throw new PhotoError("Damaged", "This AVIF file is damaged, or this browser cannot read it.");
    });
  },
};
