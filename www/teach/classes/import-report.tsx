import type { Skipped } from "../../../library/import/plan.ts";
import { count, counted } from "../../../library/text/format.ts";
import { undo } from "../../project/history.ts";
import { isNextUndo, isUndone } from "../../project/import/intake.ts";
import { importReport, type Report } from "../../project/import/state.ts";
import { Notice } from "../../ui/notice.tsx";
import { Action } from "../parts/action.tsx";
import { useScrollTo } from "../parts/viewport.ts";

const MAX_LISTED = 500;

function FileList({ files, testId }: { files: Skipped[]; testId: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, by keyboard too
    <ul class="file-list" tabIndex={0}>
      {files.slice(0, MAX_LISTED).map(({ path, reason }) => (
        <li key={path + reason} data-testid={testId} data-file={path}>
          <bdi>{path}</bdi>: {reason}
        </li>
      ))}
      {files.length > MAX_LISTED && <li>and {count(files.length - MAX_LISTED)} more</li>}
    </ul>
  );
}

function summaryOf(report: Report): string {
  const { added, heldOut, unlabelled, classIds, stopped, systemFiles, opened } = report;
  if (opened) return `Opened “${opened}” as a project of its own.`;
  const labelled = added - unlabelled;
  const sentences = [
    stopped && "Stopped.",
    report.labelled === undefined
      ? added === 0 && "Nothing was added."
      : `Labelled ${counted(report.labelled, "photo")} from the table.`,
    labelled > 0 &&
      `Added ${counted(labelled, "photo")} to ${counted(classIds.size, "class", "classes")}.`,
    heldOut > 0 && `${count(heldOut)} of them ${heldOut === 1 ? "is" : "are"} kept for testing.`,
    unlabelled > 0 && `Added ${counted(unlabelled, "unlabelled photo")}.`,
    ...report.notes,
    systemFiles > 0 && `Ignored ${counted(systemFiles, "system file")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

const isDisappointing = ({ refused, skipped, added, stopped }: Report) =>
  refused.length + skipped.length > 0 || (added === 0 && !stopped);

export function ImportReport() {
  const report = importReport.value;
  // Far down a list of classes, a file that was turned down would seem to have done nothing.
  const frame = useScrollTo<HTMLDivElement>(report && isDisappointing(report) && report);
  if (!report || isUndone(report)) return null;
  const { refused, skipped, duplicates, tableProblems } = report;
  const dismiss = () => {
    importReport.value = undefined;
  };
  const tone = refused.length
    ? "error"
    : skipped.length + tableProblems.length
      ? "warning"
      : "info";
  return (
    <div class="import-report" ref={frame}>
      <Notice tone={tone} testId="import-report" onDismiss={dismiss}>
        {refused.length > 0 && <FileList files={refused} testId="problem" />}
        <div class="row spread">
          <p>{summaryOf(report)}</p>
          {isNextUndo(report) && (
            <Action testId="undo-import" onClick={undo}>
              Undo
            </Action>
          )}
        </div>
        {skipped.length > 0 && (
          <details open={skipped.length <= 5}>
            <summary>Skipped {counted(skipped.length, "file")}</summary>
            <FileList files={skipped} testId="problem" />
          </details>
        )}
        {tableProblems.length > 0 && (
          <details open={tableProblems.length <= 5}>
            <summary>{counted(tableProblems.length, "problem")} with the table</summary>
            <FileList files={tableProblems} testId="table-problem" />
          </details>
        )}
        {duplicates.length > 0 && (
          <details open={duplicates.some(({ reason }) => reason.includes("two labels"))}>
            <summary>Left out {counted(duplicates.length, "duplicate")}</summary>
            <FileList files={duplicates} testId="duplicate" />
          </details>
        )}
      </Notice>
    </div>
  );
}
