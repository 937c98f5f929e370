import { computed, signal } from "@preact/signals";
import { BatchProgress } from "../../photos/progress.tsx";
import type { Progress } from "../../photos/types.ts";
import { projectFileName, writeProjectFile } from "../../project/file/write.ts";
import { project } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { download } from "../../ui/download.ts";
import { messageOf } from "../../ui/format.ts";
import { Notice } from "../../ui/notice.tsx";

const job = signal<AbortController | undefined>();
const progress = signal<Progress | undefined>();
const failure = signal<string | undefined>();

export const downloading = computed(() => job.value !== undefined);

/** Files the project as it is at this moment, whether or not it could be stored. */
export const downloadProject = (): Promise<void> =>
  whileBusy(async () => {
    if (job.peek()) return;
    const snapshot = project.peek();
    job.value = new AbortController();
    const { signal } = job.value;
    const onProgress = (now: Progress) => {
      // A small project is done before a bar could be read.
      if (now.done > 0) progress.value = now;
    };
    failure.value = undefined;
    try {
      download(projectFileName(snapshot), await writeProjectFile(snapshot, { signal, onProgress }));
    } catch (error) {
      if (!signal.aborted) failure.value = messageOf(error);
    }
    job.value = progress.value = undefined;
  });

export function DownloadProgress() {
  if (failure.value) return <Notice tone="error">The download failed. {failure.value}</Notice>;
  if (!progress.value) return null;
  const cancel = () => job.value?.abort();
  return <BatchProgress label="Packing files" progress={progress.value} onCancel={cancel} />;
}
