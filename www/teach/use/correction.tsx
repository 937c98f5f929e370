import { cleanName } from "../../../library/import/names.ts";
import { readPhoto } from "../../../library/photos/read.ts";
import { messageOf } from "../../../library/text/format.ts";
import { latestChange } from "../../project/history.ts";
import { arrivalOf, Intake } from "../../project/import/intake.ts";
import { newReport } from "../../project/import/state.ts";
import { classById, classes, photoById, whileOpen } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { showToast } from "../../ui/toast.ts";
import { stands } from "./results.ts";
import { Seen } from "./seen.tsx";
import { amend, type SortedPhoto } from "./sorting.ts";
import { Verdict } from "./verdict.tsx";

/** Adds a sorted photo to a class of the project. Undoing that undoes the correction too. */
function teach({ key, file, path }: SortedPhoto, classId: string): Promise<void> {
  const signal = whileOpen();
  return whileBusy(async () => {
    try {
      const { copy } = await readPhoto(file, { features: [], copy: true, signal });
      const planned = { path, name: cleanName(file.name), className: "", heldOut: false };
      const arrival = await arrivalOf(planned, copy as Blob);
      signal.throwIfAborted();
      const wasHeldOut = photoById.peek().get(arrival.id)?.heldOut;
      const report = newReport();
      new Intake(report, { classId, relabel: true }, new AbortController()).commit([arrival]);
      const [home] = report.classIds;
      if (!home) throw new Error(report.skipped[0]?.reason);
      amend(new Map([[key, { photoId: arrival.id }]]));
      const taught = `Taught “${planned.name}” as “${classById.peek().get(home)?.name}”.`;
      const text = wasHeldOut ? `${taught} It is no longer a test photo.` : taught;
      latestChange.value = { text, isUndo: false };
    } catch (error) {
      if (signal.aborted) return;
      const text = `“${path}” was not added. ${messageOf(error)}`;
      showToast({ text, tone: "error", testId: "sort-problem" });
    }
  });
}

/** One sorted photo up close, with a button for each class that it might really be. */
export function Correction({ photo, onClose }: { photo: SortedPhoto; onClose(): void }) {
  const verdict = stands(photo) && photo.verdict;
  return (
    <Dialog title={photo.path} onClose={onClose}>
      <div class="beside">
        <Seen photo={photo} />
        {verdict && <Verdict task={verdict.model.task} answer={verdict.answer} />}
      </div>
      <div>
        <h3>What is it really?</h3>
        <p class="fine">The photo joins that class’s training photos, and the model retrains.</p>
      </div>
      <div class="row">
        {classes.value.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            data-testid="teach-as"
            data-name={name}
            onClick={({ currentTarget }) => {
              void teach(photo, id);
              currentTarget.closest("dialog")?.close();
            }}
          >
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
