import { keepAsCopy, openProject, takeStoredVersion } from "../../project/projects.ts";
import { saver, stranded } from "../../project/savers.ts";
import { catalogue } from "../../project/storage/catalogue.ts";
import type { SaveProblem } from "../../project/storage/saver.ts";
import { isEmpty, projectId } from "../../project/store.ts";
import { restoreProject } from "../../project/trash.ts";
import { Notice } from "../../ui/notice.tsx";
import { Action } from "../parts/action.tsx";
import { downloadProject } from "./download.ts";

const EXPLANATIONS: Record<SaveProblem["cause"], string> = {
  full: "The disk, or this site’s share of it, is full, so your latest changes are not saved. Free some space, or erase another project under Projects.",
  blocked:
    "This browser blocks storage for this site, so nothing is saved. You can go on working, but download the project before you close the tab.",
  stalled:
    "The browser’s storage is not answering, so your latest changes are not saved yet. You can go on working, but download the project before you close the tab.",
  conflict:
    "This project was changed in another tab. So as not to overwrite that, this tab has stopped saving it.",
  deleted: "This project was deleted in another tab, so this tab has stopped saving it.",
  outdated:
    "A newer Whisker has updated your stored projects, so this one cannot save. Download any work in this tab, then reload.",
  other:
    "The browser’s storage failed, so your latest changes are not saved. The disk may be full.",
};

function SaveFailure({ cause, detail }: SaveProblem) {
  const id = projectId.value;
  const canRestore = cause === "deleted" && catalogue.value.some((each) => each.id === id);
  return (
    <Notice tone="error" testId="storage-problem">
      <p data-cause={cause}>
        {EXPLANATIONS[cause]} {cause === "other" && detail}
      </p>
      <div class="row notice-actions">
        {cause === "conflict" && (
          <Action testId="take-stored" onClick={takeStoredVersion}>
            {saver.value.unsaved.value ? "Drop my changes and load theirs" : "Load the latest"}
          </Action>
        )}
        {canRestore && (
          <Action testId="restore-open" onClick={() => restoreProject(id)}>
            Restore it
          </Action>
        )}
        {(cause === "conflict" || cause === "deleted") && (
          <Action testId="keep-copy" onClick={keepAsCopy}>
            Keep mine as a copy
          </Action>
        )}
        {(cause === "full" || cause === "other") && (
          <Action testId="retry-save" onClick={() => saver.value.save()}>
            Try again
          </Action>
        )}
        {!isEmpty.value && (
          <Action testId="rescue" onClick={downloadProject}>
            Download project
          </Action>
        )}
      </div>
    </Notice>
  );
}

export function StorageNotices() {
  const problem = saver.value.problem.value;
  return (
    <>
      {problem && <SaveFailure {...problem} />}
      {stranded.value.map(({ id, latest }) => (
        <Notice key={id} tone="warning" testId="stranded">
          <p>
            “{latest.value.name}” has changes that are not saved. They are lost when this tab
            closes.
          </p>
          <div class="row notice-actions">
            <Action testId="open-stranded" onClick={() => openProject(id)}>
              Open it
            </Action>
          </div>
        </Notice>
      ))}
    </>
  );
}
