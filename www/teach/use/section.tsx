import { useSignal } from "@preact/signals";
import { DropZone } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { importToSort } from "../../project/import/run.ts";
import { Icon } from "../parts/icon.tsx";
import { goTo, Section } from "../parts/section.tsx";
import { Export } from "./export.tsx";
import { LivePreview } from "./live.tsx";
import "./use.css";

/** The photos join the pile, where their guesses show. */
export function sortPhotos(files: Incoming[]): Promise<unknown> {
  goTo("label");
  return importToSort(files);
}

export function UseSection() {
  const isLive = useSignal(false);
  return (
    <Section step="use" purpose="Try the model, and take it with you.">
      <div class="use-cards">
        <div class="card stack">
          <div class="row spread">
            <div>
              <h3>With the camera</h3>
              <p class="fine">It answers as you move things in front of it.</p>
            </div>
            <div class="row">
              <button
                type="button"
                data-testid="live"
                data-once
                onClick={() => (isLive.value = !isLive.value)}
              >
                <Icon name="camera" /> {isLive.value ? "Stop the camera" : "Try it live"}
              </button>
              <a class="button" href="#use/project" data-testid="open-use">
                <Icon name="enlarge" /> Full screen
              </a>
            </div>
          </div>
          {isLive.value && <LivePreview />}
        </div>
        <div class="card stack">
          <h3>On new photos</h3>
          <DropZone
            onFiles={sortPhotos}
            testId="photo-input"
            title="Drop new photos to sort"
            folders
          />
        </div>
        <div class="card stack">
          <Export />
        </div>
      </div>
    </Section>
  );
}
