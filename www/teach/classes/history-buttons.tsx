import { useEffect } from "preact/hooks";
import { nextRedo, nextUndo, redo, undo } from "../../project/history.ts";
import { photoById } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";

function onShortcut(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest?.("input[type=text], dialog");
  if (typing || event.altKey || !(event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && !(key === "y" && event.ctrlKey)) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) redo();
  else undo();
}

/** Makes an edit that removes the focused control, and leaves the focus on Undo. */
export function editThenOfferUndo(edit: () => void): void {
  edit();
  requestAnimationFrame(() => document.getElementById("undo")?.focus({ preventScroll: true }));
}

export function HistoryButtons() {
  useEffect(() => {
    addEventListener("keydown", onShortcut);
    return () => removeEventListener("keydown", onShortcut);
  }, []);
  // An import's label grows with each batch.
  void photoById.value;
  const [back, forward] = [nextUndo.value?.label, nextRedo.value?.label];
  return (
    <div class="history">
      <button
        type="button"
        class="small"
        id="undo"
        data-testid="undo"
        title={back && `Undo: ${back}`}
        aria-label={back ? `Undo: ${back}` : "Undo"}
        disabled={!back}
        onClick={undo}
      >
        <Icon name="undo" /> <span>Undo</span>
      </button>
      <button
        type="button"
        class="small"
        data-testid="redo"
        title={forward ? `Redo: ${forward}` : "Redo"}
        aria-label={forward ? `Redo: ${forward}` : "Redo"}
        disabled={!forward}
        onClick={redo}
      >
        <Icon name="redo" />
      </button>
    </div>
  );
}
