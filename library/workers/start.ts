/** The address of www/offline/sw.ts once built. */
export const SERVICE_WORKER = new URL("sw.js", document.baseURI).href;

const starters = new Map<string, string>();

function starterOf(url: string): string {
  const script = `import ${JSON.stringify(new URL(url, document.baseURI))}`;
  const starter =
    starters.get(url) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  starters.set(url, starter);
  return starter;
}

/**
 * Starts a worker under a Content-Security-Policy: `import url from "./x.ts?worker&url"`.
 *
 * A worker loaded by its address obeys only response headers, which a static host may not send.
 * The service worker adds them. Until it runs, a worker starts from a blob, and so inherits the
 * page's policy. Blobs cannot serve always: Firefox loads their imports past the offline cache.
 */
export function startWorker(url: string): Worker {
  const getsHeaders = navigator.serviceWorker?.controller?.scriptURL === SERVICE_WORKER;
  return new Worker(getsHeaders ? url : starterOf(url), { type: "module" });
}
