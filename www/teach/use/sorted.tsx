import { useEffect, useRef } from "preact/hooks";
import { count, counted } from "../../../library/text/format.ts";
import { BatchProgress } from "../../photos/progress.tsx";
import { Notice } from "../../ui/notice.tsx";
import { model } from "../model/state.ts";
import { canTrain } from "../model/task.ts";
import { PackingStatus } from "../parts/packing.tsx";
import { downloadCsv, downloadZip, packing } from "./downloads.ts";
import { Groups } from "./groups.tsx";
import { isComplete, refused } from "./results.ts";
import {
  cancelSorting,
  clearSorting,
  isStopped,
  resumeSorting,
  sortedPhotos,
  sortFailure,
  sortProgress,
} from "./sorting.ts";

const LISTED_PROBLEMS = 200;

function Refused() {
  const { length } = refused.value;
  if (length === 0) return null;
  return (
    <Notice tone="warning">
      <details open={length <= 5}>
        <summary>{counted(length, "file")} could not be read</summary>
        {refused.value.slice(0, LISTED_PROBLEMS).map(({ key, path, problem }) => (
          <p key={key} data-testid="problem" data-file={path}>
            <strong>{path}</strong>: {problem}
          </p>
        ))}
        {length > LISTED_PROBLEMS && <p>And {count(length - LISTED_PROBLEMS)} more.</p>}
      </details>
    </Notice>
  );
}

function Sorting() {
  const progress = sortProgress.value;
  return progress ? (
    <BatchProgress label="Sorting" progress={progress} onCancel={cancelSorting} />
  ) : null;
}

/** The photos that were dropped to be sorted, by class. */
export function SortedCard() {
  const card = useRef<HTMLElement>(null);
  const total = sortedPhotos.value.length;
  const before = useRef(total);
  useEffect(() => {
    if (total > before.current) card.current?.scrollIntoView({ block: "start" });
    before.current = total;
  }, [total]);
  if (total === 0) return null;
  // A draft's answers may still shift a little, so files wait for the finished model.
  const isFinal = isComplete.value && (!!model.value || isStopped.value);
  return (
    <section class="card stack sorted" aria-labelledby="sorted-title" ref={card}>
      <div class="row spread">
        <div>
          <h2 id="sorted-title">Sorted photos</h2>
          <p class="fine">
            {canTrain.value
              ? "The least sure come first. Click a photo to correct it."
              : "They will be sorted as soon as two classes have photos."}
          </p>
        </div>
        <div class="row">
          <button type="button" data-testid="export-csv" disabled={!isFinal} onClick={downloadCsv}>
            Download CSV
          </button>
          <button
            type="button"
            data-testid="export-zip"
            disabled={!isFinal || packing.isRunning.value}
            onClick={downloadZip}
          >
            Download in folders (zip)
          </button>
          <button type="button" class="quiet" data-testid="clear-sorted" onClick={clearSorting}>
            Clear
          </button>
        </div>
      </div>
      <Sorting />
      <PackingStatus packing={packing} />
      {sortFailure.value && (
        <Notice tone="error" testId="sort-failure">
          <p>{sortFailure.value}</p>
          <button type="button" class="small" onClick={resumeSorting}>
            Try again
          </button>
        </Notice>
      )}
      {isStopped.value && (
        <Notice tone="warning" testId="sort-stopped">
          <p>Stopped. Photos that were not read again keep the earlier model’s answers.</p>
          <button type="button" class="small" data-testid="resume-sorting" onClick={resumeSorting}>
            Sort them again
          </button>
        </Notice>
      )}
      <Refused />
      {canTrain.value && <Groups />}
    </section>
  );
}
