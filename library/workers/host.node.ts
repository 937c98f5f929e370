import { readFile } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { type MessagePort, parentPort, Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { Host } from "./host.ts";

export const host: Host = {
  cores: availableParallelism(),
  memory: Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2,

  startThread(script, onDeath) {
    // The program's own options, such as --input-type, would not suit this script.
    const worker = new Worker(new URL(script), { execArgv: [] });
    worker.on("error", onDeath).on("exit", onDeath);
    return {
      endpoint: nodeEndpoint(worker),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  },

  parent: () => nodeEndpoint(parentPort as MessagePort),
  load: (address) => readFile(new URL(address)),
  sendsBlobs: false,
  sendable: async (file) => new Uint8Array(await file.arrayBuffer()),
  later: (action, milliseconds) => setTimeout(action, milliseconds).unref(),
};
