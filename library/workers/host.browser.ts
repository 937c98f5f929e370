import type { Host, Thread } from "./host.ts";
import { startWorker } from "./start.ts";

/** Only Chromium tells, and never more than a few gigabytes. */
const GIGABYTES = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;

export function threadOf(worker: Worker, onDeath: (cause?: unknown) => void): Thread {
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    onDeath(event.message);
  });
  return { endpoint: worker, setBusy() {}, end: () => worker.terminate() };
}

export const host: Host = {
  cores: Math.min(navigator.hardwareConcurrency, 8),
  memory: (GIGABYTES * 1e9) / 4,

  startThread: (script, onDeath) => threadOf(startWorker(script), onDeath),

  parent: () => self as unknown as Worker,

  async load(address) {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address} answered ${response.status}.`);
    return new Uint8Array(await response.arrayBuffer());
  },

  sendsBlobs: true,
  sendable: async (file) => file,
  later: (action, milliseconds) => setTimeout(action, milliseconds),
};
