import { effect, signal, useComputed } from "@preact/signals";
import { useState } from "preact/hooks";
import { count, counted } from "../../../library/text/format.ts";
import { PHOTOS_AND_VIDEOS, PickButton } from "../../photos/drop-zone.tsx";
import type { Incoming } from "../../photos/incoming.ts";
import { deleteClass, mergeClasses, renameClass } from "../../project/edits.ts";
import { importFiles } from "../../project/import/run.ts";
import { classes, type PhotoClass, photosByClass } from "../../project/store.ts";
import { view } from "../../route.ts";
import { Icon } from "../parts/icon.tsx";
import { NameField } from "../parts/name-field.tsx";
import { colourOf } from "../parts/swatch.tsx";
import { ClassChoice } from "./class-choice.tsx";
import { editThenOfferUndo } from "./history-buttons.tsx";
import { usePhotoDrop } from "./photo-drop.ts";
import { PhotoGrid } from "./photo-grid.tsx";
import { Recorder } from "./recorder.tsx";

/** The one class whose camera is open. */
export const cameraClass = signal<string | undefined>();

// The camera must not come on by itself when the view, or an undone class, comes back.
effect(() => {
  const stays = classes.value.some(({ id }) => id === cameraClass.peek());
  if (view.value !== "teach" || !stays) cameraClass.value = undefined;
});

export function ClassCard({ photoClass: { id, name } }: { photoClass: PhotoClass }) {
  const photos = photosByClass.value.get(id) ?? [];
  const heldOut = photos.filter((photo) => photo.heldOut).length;
  const filming = useComputed(() => cameraClass.value === id).value;
  const [merging, setMerging] = useState(false);
  const addFiles = (files: Incoming[]) => importFiles(files, { classId: id });
  const { over, handlers } = usePhotoDrop(id, addFiles);
  return (
    <section
      class={over ? "card class-card over" : "card class-card"}
      style={colourOf(id)}
      aria-label={`Class ${name}`}
      data-testid="class"
      data-name={name}
      data-count={photos.length}
      data-held-out={heldOut}
      {...handlers}
    >
      <header>
        <NameField
          owner={id}
          name={name}
          label="Class name"
          testId="class-name"
          onRename={(typed) => renameClass(id, typed)}
        />
        <p class="fine">
          {counted(photos.length, "photo")}
          {heldOut > 0 && `, ${count(heldOut)} for testing`}
        </p>
        <div class="class-actions">
          <PickButton
            class="small"
            testId="class-input"
            accept={PHOTOS_AND_VIDEOS}
            onFiles={addFiles}
          >
            <Icon name="plus" /> Photos
          </PickButton>
          <button
            type="button"
            class="small"
            data-testid="class-camera"
            data-once
            aria-pressed={filming}
            onClick={() => {
              cameraClass.value = filming ? undefined : id;
            }}
          >
            <Icon name="camera" /> Camera
          </button>
          <button
            type="button"
            class="quiet small"
            title="Merge into another class"
            aria-label={`Merge ${name} into another class`}
            aria-expanded={merging}
            data-testid="open-merge"
            data-once
            disabled={classes.value.length < 2}
            onClick={() => setMerging(!merging)}
          >
            <Icon name="merge" />
          </button>
          <button
            type="button"
            class="quiet small"
            title="Delete this class"
            aria-label={`Delete ${name}`}
            data-testid="delete-class"
            onClick={() => editThenOfferUndo(() => deleteClass(id))}
          >
            <Icon name="bin" />
          </button>
        </div>
      </header>
      {merging && (
        <ClassChoice
          label="Merge into"
          action="Merge"
          testId="merge"
          without={id}
          onChoose={(into) => editThenOfferUndo(() => mergeClasses(id, into))}
        />
      )}
      {filming && <Recorder classId={id} photos={photos} />}
      {photos.length > 0 && <PhotoGrid photos={photos} label={`Photos of ${name}`} />}
      {photos.length === 0 && !filming && (
        <p class="dropzone fine">Drop photos here. Ten or more, all different, are a good start.</p>
      )}
    </section>
  );
}
