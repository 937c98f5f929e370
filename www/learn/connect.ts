import { type Remote, wrap } from "comlink";
import { startWorker } from "../ui/worker.ts";

export type Call<Api> = <T>(work: (remote: Remote<Api>) => Promise<T>) => Promise<T>;

/** Starts a worker on first use. Calls reject, and do not hang, if its script fails to load. */
export function connect<Api>(url: string): Call<Api> {
  let link: { remote: Remote<Api>; waiting: Set<(error: Error) => void>; dead?: Error } | undefined;
  function start() {
    const worker = startWorker(url);
    const started: NonNullable<typeof link> = { remote: wrap<Api>(worker), waiting: new Set() };
    worker.onerror = () => {
      started.dead = new Error("Part of Whisker did not load. Check the connection and reload.");
      for (const reject of started.waiting) reject(started.dead);
    };
    return started;
  }
  return (work) => {
    link ??= start();
    const { remote, waiting, dead } = link;
    return new Promise((resolve, reject) => {
      if (dead) return reject(dead);
      waiting.add(reject);
      void work(remote)
        .then(resolve, reject)
        .finally(() => waiting.delete(reject));
    });
  };
}
