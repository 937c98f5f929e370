import { computed, signal } from "@preact/signals";
import type { Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import type { Watching } from "../../../library/workers/pace.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { whileBusy } from "../../status.ts";
import { download } from "../../ui/download.ts";
import { dismissToast, showToast } from "../../ui/toast.ts";

const TOPIC = "download-problem";

/** Packs a zip and downloads it, one at a time. */
export class Packing {
  readonly #job = signal<AbortController | undefined>();
  readonly isRunning = computed(() => this.#job.value !== undefined);
  readonly progress = signal<Progress | undefined>();

  async start(name: string, pack: (watching: Watching) => Promise<Blob>): Promise<void> {
    if (this.#job.peek()) return;
    this.#job.value = new AbortController();
    const { signal } = this.#job.value;
    const onProgress = (now: Progress) => {
      // A small zip is done before a bar could be read.
      if (now.done > 0) this.progress.value = now;
    };
    dismissToast(TOPIC);
    await whileBusy(async () => {
      try {
        download(name, await pack({ signal, onProgress }));
      } catch (error) {
        const text = `The download failed. ${messageOf(error)}`;
        if (!signal.aborted) showToast({ text, tone: "error", topic: TOPIC, testId: TOPIC });
      }
      this.#job.value = this.progress.value = undefined;
    });
  }

  readonly cancel = (): void => this.#job.peek()?.abort();
}

export function PackingStatus({ packing: { progress, cancel } }: { packing: Packing }) {
  if (!progress.value) return null;
  return <BatchProgress label="Packing files" progress={progress.value} onCancel={cancel} />;
}
