import { readPhoto } from "../../../library/photos/read.ts";
import { messageOf } from "../../../library/text/format.ts";
import { photoId } from "../../project/ids.ts";
import { addPhotos } from "../../project/import/run.ts";
import { classes } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { isCurrent } from "./results.ts";
import { Seen } from "./seen.tsx";
import { type Entry, revision, sortProblem } from "./sorting.ts";
import { Verdict } from "./verdict.tsx";

/** Adds a sorted photo to a class of the project. Undoing that undoes the correction too. */
function teach(entry: Entry, classId: string): Promise<void> {
  return whileBusy(async () => {
    try {
      const { copy } = await readPhoto(entry.file, { features: [], copy: true });
      entry.photoId = await photoId(copy as Blob);
      await addPhotos([entry], classId);
      revision.value++;
    } catch (error) {
      sortProblem.value = `“${entry.path}” was not added. ${messageOf(error)}`;
    }
  });
}

/** One sorted photo up close, with a button for each class that it might really be. */
export function Correction({ entry, onClose }: { entry: Entry; onClose(): void }) {
  void revision.value;
  const verdict = isCurrent(entry) && entry.verdict;
  return (
    <Dialog title={entry.path} onClose={onClose}>
      <div class="beside">
        <Seen entry={entry} />
        {verdict && <Verdict task={verdict.model.task} answer={verdict.answer} />}
      </div>
      <div>
        <h3>What is it really?</h3>
        <p class="fine">The photo joins that class, and the model retrains.</p>
      </div>
      <div class="row">
        {classes.value.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            data-testid="teach-as"
            data-name={name}
            onClick={({ currentTarget }) => {
              void teach(entry, id);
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
