import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { latestChange, redo, undo } from "../../project/history.ts";
import { showToast } from "../../ui/toast.ts";

/** Says what each edit did, with the button that takes it back, until the next change. */
export function useChangeToasts(): void {
  useSignalEffect(() => {
    const change = latestChange.value;
    if (!change) return undefined;
    const action = change.isUndo ? { label: "Redo", run: redo } : { label: "Undo", run: undo };
    return showToast({ text: change.text, action, topic: "change", testId: "change" });
  });
  useEffect(
    () => () => {
      latestChange.value = undefined;
    },
    [],
  );
}
