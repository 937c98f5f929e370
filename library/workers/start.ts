/** The address of www/offline/sw.ts once built. */
export const serviceWorkerUrl = () => new URL("sw.js", location.href).href;

const starters = new Map<string, string>();

function starterOf(url: string): string {
  const script = `import ${JSON.stringify(new URL(url, location.href))}`;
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
  const controller = globalThis.document && navigator.serviceWorker?.controller;
  const getsHeaders = controller && controller.scriptURL === serviceWorkerUrl();
  return new Worker(getsHeaders ? url : starterOf(url), { type: "module" });
}
