/**
 * Starts a worker under the page's Content-Security-Policy: `import url from "./x.ts?worker&url"`.
 * A worker loaded by its address obeys only the server's headers, which a static host may not
 * send. One that starts from a blob inherits the page's policy.
 */
export function startWorker(url: string): Worker {
  const starter =
    starters.get(url) ??
    URL.createObjectURL(
      new Blob([`import ${JSON.stringify(new URL(url, document.baseURI))}`], {
        type: "text/javascript",
      }),
    );
  starters.set(url, starter);
  return new Worker(starter, { type: "module" });
}

const starters = new Map<string, string>();
