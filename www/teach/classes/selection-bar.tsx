import { count } from "../../../library/text/format.ts";
import { deletePhotos, movePhotos, setHeldOut } from "../../project/edits.ts";
import { photoById } from "../../project/store.ts";
import { ClassChoice } from "./class-choice.tsx";
import { editThenOfferUndo } from "./history-buttons.tsx";
import { clearSelection, selection, withSelection } from "./selection.ts";

export function SelectionBar() {
  const chosen = selection.value;
  if (chosen.size === 0) return null;
  const apply = (action: (ids: ReadonlySet<string>) => void) =>
    editThenOfferUndo(() => withSelection(action));
  const allHeldOut = [...chosen].every((id) => photoById.value.get(id)?.heldOut);
  return (
    <section class="selection-bar card row" aria-label="Selected photos">
      <strong role="status">{count(chosen.size)} selected</strong>
      <ClassChoice
        label="Move to"
        action="Move"
        testId="move-photos"
        onChoose={(classId) => apply((ids) => movePhotos(ids, classId))}
      />
      <button
        type="button"
        class="small"
        data-testid="hold-out"
        onClick={() => apply((ids) => setHeldOut(ids, !allHeldOut))}
      >
        {allHeldOut ? "Use for training" : "Keep for testing"}
      </button>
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
