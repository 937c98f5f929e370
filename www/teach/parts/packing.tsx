import { computed, signal } from "@preact/signals";
import type { Progress } from "../../../library/photos/types.ts";
import { messageOf } from "../../../library/text/format.ts";
import type { Watching } from "../../../library/workers/pace.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { whileBusy } from "../../status.ts";
import { download } from "../../ui/download.ts";
import { Notice } from "../../ui/notice.tsx";

/** Packs a zip and downloads it, one at a time. */
export class Packing {
  readonly #job = signal<AbortController | undefined>();
  readonly isRunning = computed(() => this.#job.value !== undefined);
  readonly progress = signal<Progress | undefined>();
  readonly failure = signal<string | undefined>();

  async start(name: string, pack: (watching: Watching) => Promise<Blob>): Promise<void> {
    if (this.#job.peek()) return;
    this.#job.value = new AbortController();
    const { signal } = this.#job.value;
    const onProgress = (now: Progress) => {
      // A small zip is done before a bar could be read.
      if (now.done > 0) this.progress.value = now;
    };
    this.failure.value = undefined;
    await whileBusy(async () => {
      try {
        download(name, await pack({ signal, onProgress }));
      } catch (error) {
        if (!signal.aborted) this.failure.value = messageOf(error);
      }
      this.#job.value = this.progress.value = undefined;
    });
  }

  /** Stops the zip under way, and forgets the last one's failure. */
  readonly cancel = (): void => {
    this.#job.peek()?.abort();
    this.failure.value = undefined;
  };
}

export function PackingStatus({ packing: { failure, progress, cancel } }: { packing: Packing }) {
  if (failure.value) {
    return (
      <Notice tone="error" testId="download-problem" onDismiss={cancel}>
        The download failed. {failure.value}
      </Notice>
    );
  }
  if (!progress.value) return null;
  return <BatchProgress label="Packing files" progress={progress.value} onCancel={cancel} />;
}
