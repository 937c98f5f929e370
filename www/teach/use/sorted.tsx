import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { BatchProgress } from "../../photos/progress.tsx";
import { classes } from "../../project/store.ts";
import { chance, count, counted } from "../../ui/format.ts";
import { Notice } from "../../ui/notice.tsx";
import { model } from "../model/state.ts";
import { canTrain } from "../model/task.ts";
import { Correction } from "./correction.tsx";
import { classNameOf, downloadCsv, downloadZip, NOT_SURE, packing } from "./downloads.ts";
import { isComplete, isCurrent, type Result, refused, results } from "./results.ts";
import { Seen } from "./seen.tsx";
import {
  cancelSorting,
  clearSorting,
  type Entry,
  entries,
  resumeSorting,
  sortFailure,
  sortProgress,
} from "./sorting.ts";

/** Up to this many photos all show. Beyond it, each group shows its least sure. */
const ALL_SHOWN = 1000;
const PAGE = 60;
const LISTED_PROBLEMS = 200;

type OnOpen = (entry: Entry) => void;

function Tile({ result, onOpen }: { result: Result; onOpen: OnOpen }) {
  const { entry, probability, unsure, corrected } = result;
  const label = classNameOf(result);
  const answer = isCurrent(entry) && {
    "data-testid": "answer",
    "data-file": entry.path,
    "data-features": entry.reading?.kind,
    "data-label": label,
    "data-probability": probability,
    "data-unsure": String(unsure),
  };
  const caption = corrected ? "✓ Taught" : unsure ? `${label}?` : chance(probability);
  return (
    <li {...answer}>
      <button type="button" title={entry.path} onClick={() => onOpen(entry)}>
        <Seen entry={entry} />
        <span class="clipped">{answer ? caption : "…"}</span>
      </button>
    </li>
  );
}

function Group({ title, members, onOpen }: { title: string; members: Result[]; onOpen: OnOpen }) {
  const extra = useSignal(0);
  const share = Math.ceil(ALL_SHOWN / 2 / (classes.value.length + 1));
  const shown = entries.value.length <= ALL_SHOWN ? members.length : share + extra.value;
  const sureness = ({ corrected, probability }: Result) => Number(corrected) + probability;
  const leastSure = members.toSorted((a, b) => sureness(a) - sureness(b)).slice(0, shown);
  const isStale = !members.some(({ entry }) => isCurrent(entry));
  return (
    <div data-testid="group" data-name={isStale ? undefined : title} aria-busy={isStale}>
      <h3>
        {isStale ? "Waiting for the model…" : title}{" "}
        {!isStale && <span class="badge">{count(members.length)}</span>}
      </h3>
      <ul class="sorted-grid">
        {leastSure.map((result) => (
          <Tile key={result.entry.key} result={result} onOpen={onOpen} />
        ))}
      </ul>
      {shown < members.length && (
        <button type="button" class="small" onClick={() => (extra.value += PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}

function Groups() {
  const opened = useSignal<Entry | undefined>(undefined);
  const onOpen = (entry: Entry) => {
    opened.value = entry;
  };
  const groups = Map.groupBy(results.value, ({ unsure, classId }) => (unsure ? "" : classId));
  return (
    <>
      {[{ id: "", name: NOT_SURE }, ...classes.value].map(({ id, name }) => {
        const members = groups.get(id);
        return members && <Group key={id} title={name} members={members} onOpen={onOpen} />;
      })}
      {opened.value && (
        <Correction entry={opened.value} onClose={() => (opened.value = undefined)} />
      )}
    </>
  );
}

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

function Activity() {
  const [sorting, zip] = [sortProgress.value, packing.value];
  return (
    <>
      {sorting && <BatchProgress label="Sorting" progress={sorting} onCancel={cancelSorting} />}
      {zip && <BatchProgress label="Packing" progress={zip.progress} onCancel={zip.cancel} />}
    </>
  );
}

/** The photos that were dropped to be sorted, by class. */
export function SortedCard() {
  const card = useRef<HTMLElement>(null);
  const total = entries.value.length;
  const before = useRef(total);
  useEffect(() => {
    if (total > before.current) card.current?.scrollIntoView({ block: "start" });
    before.current = total;
  }, [total]);
  if (total === 0) return null;
  // A draft's answers may still shift a little, so files wait for the finished model.
  const isFinal = isComplete.value && !!model.value;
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
            disabled={!isFinal || !!packing.value}
            onClick={downloadZip}
          >
            Download in folders (zip)
          </button>
          <button type="button" class="quiet" data-testid="clear-sorted" onClick={clearSorting}>
            Clear
          </button>
        </div>
      </div>
      <Activity />
      {sortFailure.value && (
        <Notice tone="error" testId="sort-failure">
          <p>{sortFailure.value}</p>
          <button type="button" class="small" onClick={resumeSorting}>
            Try again
          </button>
        </Notice>
      )}
      <Refused />
      {canTrain.value && <Groups />}
    </section>
  );
}
