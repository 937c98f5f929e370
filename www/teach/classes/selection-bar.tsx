import type { ComponentChildren } from "preact";
import { count } from "../../../library/text/format.ts";
import { deletePhotos, movePhotos, setHeldOut } from "../../project/edits.ts";
import { photoById } from "../../project/store.ts";
import { Action } from "../parts/action.tsx";
import { openPhoto } from "../parts/opened.ts";
import { ClassChoice } from "./class-choice.tsx";
import { editThenOfferUndo } from "./history-buttons.tsx";
import { clearSelection, selection, withSelection } from "./selection.ts";

/** `children` are more actions. */
export function SelectionBar({ children }: { children: ComponentChildren }) {
  const chosen = selection.value;
  if (chosen.size === 0) return null;
  const apply = (action: (ids: ReadonlySet<string>) => void) =>
    editThenOfferUndo(() => withSelection(action));
  const photos = [...chosen].map((id) => photoById.value.get(id));
  const allHeldOut = photos.every((photo) => photo?.heldOut);
  return (
    <section class="selection-bar card row" aria-label="Selected photos">
      <strong role="status">{count(chosen.size)} selected</strong>
      {chosen.size === 1 && (
        <Action testId="open-photo" onClick={() => withSelection(() => openPhoto(photos[0]))}>
          Open
        </Action>
      )}
      {children}
      <ClassChoice
        label="Move to"
        action="Move"
        testId="move-photos"
        onChoose={(classId) => apply((ids) => movePhotos(ids, classId))}
      />
      {photos.every((photo) => photo?.classId) && (
        <>
          <Action testId="hold-out" onClick={() => apply((ids) => setHeldOut(ids, !allHeldOut))}>
            {allHeldOut ? "Use for training" : "Keep for testing"}
          </Action>
          <Action testId="unlabel" onClick={() => apply((ids) => movePhotos(ids, undefined))}>
            Remove label
          </Action>
        </>
      )}
      <button
        type="button"
        class="small danger"
        data-testid="delete-photos"
        onClick={() => apply(deletePhotos)}
      >
        Delete
      </button>
      <button type="button" class="quiet small" onClick={clearSelection}>
        Cancel
      </button>
    </section>
  );
}
