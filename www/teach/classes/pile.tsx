import { counted } from "../../../library/text/format.ts";
import { PHOTOS_AND_VIDEOS, PickButton } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { importFiles } from "../../project/import/run.ts";
import { pile } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";
import { usePhotoDrop } from "./photo-drop.ts";
import { PhotoGrid } from "./photo-grid.tsx";

const addFiles = (files: Incoming[]) => importFiles(files, { pile: true });

/** The photos that have no class yet. */
export function PileCard() {
  const photos = pile.value;
  const { over, handlers } = usePhotoDrop(undefined, addFiles);
  return (
    <section
      class={over ? "card class-card over" : "card class-card"}
      aria-labelledby="pile-title"
      data-testid="pile"
      data-count={photos.length}
      {...handlers}
    >
      <header class="spread">
        <h2 id="pile-title">Unlabelled photos</h2>
        <p class="fine">{counted(photos.length, "photo")}</p>
        <PickButton class="small" testId="pile-input" accept={PHOTOS_AND_VIDEOS} onFiles={addFiles}>
          <Icon name="plus" /> Photos
        </PickButton>
      </header>
      <p class="fine">
        {photos.length > 0
          ? "Select photos and move them to a class. Until then, the model does not learn from them."
          : "Drop photos here to keep them in the project and give them a class later."}
      </p>
      {photos.length > 0 && <PhotoGrid photos={photos} label="Unlabelled photos" />}
    </section>
  );
}
