import { useSignal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Progress } from "../../../library/photos/types.ts";
import { count, counted, messageOf } from "../../../library/text/format.ts";
import { PickButton } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { findOriginals, lacksOriginal } from "../../project/originals.ts";
import { photos } from "../../project/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Icon } from "../parts/icon.tsx";
import { PackingStatus } from "../parts/packing.tsx";
import { canSort, downloadAnswers, downloadFolders, downloadLabels, packing } from "./downloads.ts";

const missingOriginals = () => photos.peek().filter(lacksOriginal).length;

/** After a reload, the page no longer has the files that the photos came from. */
function OriginalsDialog({ onClose }: { onClose(): void }) {
  const progress = useSignal<Progress | undefined>(undefined);
  const outcome = useSignal<string | undefined>(undefined);
  const search = useMemo(() => new AbortController(), []);
  useEffect(() => () => search.abort(), []);
  function finish(): Promise<void> {
    onClose();
    return downloadFolders();
  }
  async function lookIn(files: Incoming[]): Promise<void> {
    const before = missingOriginals();
    const onProgress = (now: Progress) => (progress.value = now);
    try {
      await findOriginals(
        files.map(({ file }) => file),
        { signal: search.signal, onProgress },
      );
      if (missingOriginals() === 0) return await finish();
      outcome.value = `That had ${count(before - missingOriginals())} of them.`;
    } catch (error) {
      outcome.value = messageOf(error);
    }
    progress.value = undefined;
  }
  return (
    <Dialog title="Where are the originals?" onClose={onClose}>
      <p>
        Whisker keeps only a small copy of each photo. To put the original files of{" "}
        {counted(missingOriginals(), "photo")} in class folders, choose the folder that they came
        from. Nothing in it is changed.
      </p>
      {outcome.value && (
        <Notice tone="warning" testId="originals-missing">
          {outcome.value}
        </Notice>
      )}
      {progress.value && (
        <BatchProgress label="Looking for the originals" progress={progress.value} />
      )}
      <div class="row">
        <PickButton class="primary" folder onFiles={lookIn}>
          Choose the folder
        </PickButton>
        <PickButton testId="originals-input" onFiles={lookIn}>
          Choose photos
        </PickButton>
        <button type="button" class="quiet" data-testid="use-copies" onClick={finish}>
          Use the small copies for these
        </button>
      </div>
    </Dialog>
  );
}

export function DownloadBar() {
  const isAsking = useSignal(false);
  const hasNone = photos.value.length === 0;
  return (
    <div class="stack pile-downloads" hidden={hasNone}>
      <div class="row">
        <span class="fine">
          <Icon name="download" /> Download
        </span>
        <button
          type="button"
          class="small"
          data-testid="export-labels"
          title="Every photo’s label, and whether you gave it"
          onClick={downloadLabels}
        >
          All labels (.csv)
        </button>
        <button
          type="button"
          class="small"
          data-testid="export-csv"
          title="The model’s answer for each file that came without a label"
          disabled={!canSort.value}
          onClick={downloadAnswers}
        >
          The model’s answers (.csv)
        </button>
        <button
          type="button"
          class="small"
          data-testid="export-zip"
          disabled={packing.isRunning.value}
          onClick={() => {
            isAsking.value = missingOriginals() > 0;
            if (!isAsking.value) void downloadFolders();
          }}
        >
          Photos in class folders (.zip)
        </button>
      </div>
      <PackingStatus packing={packing} />
      {isAsking.value && <OriginalsDialog onClose={() => (isAsking.value = false)} />}
    </div>
  );
}
