import { useSignal } from "@preact/signals";
import { DropZone } from "../../photos/drop-zone.tsx";
import { Export } from "./export.tsx";
import { LivePreview } from "./live.tsx";
import { sortPhotos } from "./sorting.ts";
import "./use.css";

export function UseCard() {
  const isLive = useSignal(false);
  return (
    <section class="card stack" aria-labelledby="use-title">
      <div class="row spread">
        <h2 id="use-title">Use it</h2>
        <button
          type="button"
          class="small"
          data-testid="live"
          data-once
          onClick={() => (isLive.value = !isLive.value)}
        >
          {isLive.value ? "Stop the camera" : "Try it live"}
        </button>
      </div>
      {isLive.value && <LivePreview />}
      <DropZone onFiles={sortPhotos} testId="photo-input" title="Drop new photos to sort" folders />
      <Export />
    </section>
  );
}
