import { useSignal } from "@preact/signals";
import { DropZone } from "../../photos/drop-zone.tsx";
import { type Incoming, usePageDrop, withoutLitter } from "../../photos/incoming.ts";
import { importFiles } from "../../project/import/run.ts";
import { classes } from "../../project/store.ts";
import { Notice } from "../../ui/notice.tsx";
import { Export } from "./export.tsx";
import { LivePreview } from "./live.tsx";
import { sortPhotos, sortProblem } from "./sorting.ts";
import "./use.css";

const onFiles = (files: Incoming[]) => sortPhotos(withoutLitter(files));

export function UseCard() {
  // In an empty project there is nothing to sort by, so a stray drop is meant to be taught.
  usePageDrop((files) => (classes.value.length ? onFiles(files) : importFiles(files)));
  const isLive = useSignal(false);
  return (
    <section class="card stack" aria-labelledby="use-title">
      <div class="row spread">
        <h2 id="use-title">Use it</h2>
        <button
          type="button"
          class="small"
          data-testid="live"
          onClick={() => (isLive.value = !isLive.value)}
        >
          {isLive.value ? "Stop the camera" : "Try it live"}
        </button>
      </div>
      {isLive.value && <LivePreview />}
      <DropZone onFiles={onFiles} testId="photo-input" title="Drop new photos to sort" folders />
      {sortProblem.value && (
        <Notice
          tone="warning"
          testId="sort-problem"
          onDismiss={() => (sortProblem.value = undefined)}
        >
          {sortProblem.value}
        </Notice>
      )}
      <Export />
    </section>
  );
}
