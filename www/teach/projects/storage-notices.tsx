import { keepAsCopy, libraryProblem, saver, takeStoredVersion } from "../../project/projects.ts";
import type { SaveProblem } from "../../project/storage/saver.ts";
import { isEmpty } from "../../project/store.ts";
import { Notice } from "../../ui/notice.tsx";
import { downloadProject } from "./download.ts";

const EXPLANATIONS: Record<SaveProblem["cause"], string> = {
  full: "The disk, or this site’s share of it, is full, so your latest changes are not saved. Free some space or delete another project.",
  blocked:
    "This browser blocks storage for this site, so nothing is saved. You can go on working, but download the project before you close the tab.",
  conflict:
    "This project was changed or deleted in another tab. So as not to overwrite that, this tab has stopped saving it.",
  outdated:
    "A newer Whisker has updated your stored projects, so this one cannot save. Download any work in this tab, then reload.",
  other:
    "The browser’s storage failed, so your latest changes are not saved. The disk may be full.",
};

function Action({
  testId,
  onClick,
  children,
}: {
  testId: string;
  onClick: () => void;
  children: string;
}) {
  return (
    <button type="button" class="small" data-testid={testId} onClick={() => onClick()}>
      {children}
    </button>
  );
}

function SaveFailure({ cause, detail }: SaveProblem) {
  return (
    <Notice tone="error" testId="storage-problem">
      <p data-cause={cause}>
        {EXPLANATIONS[cause]} {cause === "other" && detail}
      </p>
      <div class="row notice-actions">
        {cause === "conflict" && (
          <>
            <Action testId="take-stored" onClick={takeStoredVersion}>
              {saver.value.unsaved.value ? "Drop my changes and load theirs" : "Load the latest"}
            </Action>
            <Action testId="keep-copy" onClick={keepAsCopy}>
              Keep mine as a copy
            </Action>
          </>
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
  const dismiss = () => {
    libraryProblem.value = undefined;
  };
  return (
    <>
      {problem && <SaveFailure {...problem} />}
      {libraryProblem.value && (
        <Notice tone="error" testId="library-problem" onDismiss={dismiss}>
          {libraryProblem.value}
        </Notice>
      )}
    </>
  );
}
