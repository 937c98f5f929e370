import { useSignal } from "@preact/signals";
import { group } from "d3-array";
import { chance, count } from "../../../library/text/format.ts";
import { classes } from "../../project/store.ts";
import { Correction } from "./correction.tsx";
import { classNameOf, isCurrent, NOT_SURE, type Result, results } from "./results.ts";
import { Seen } from "./seen.tsx";
import { type Entry, entries } from "./sorting.ts";

/** Up to this many photos all show. Beyond it, each group shows its least sure. */
const ALL_SHOWN = 1000;
const PAGE = 60;

const UNSURE = { id: "unsure", name: NOT_SURE };
const WAITING = { id: "waiting", name: "Waiting for the model…" };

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
        {isStale ? WAITING.name : title}{" "}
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

export function Groups() {
  const opened = useSignal<Entry | undefined>(undefined);
  const onOpen = (entry: Entry) => {
    opened.value = entry;
  };
  // Old answers keep their places, so that nothing jumps, until there are new ones to mix them with.
  const hasNew = results.value.some(({ entry }) => isCurrent(entry));
  const groups = group(results.value, ({ entry, unsure, classId }) => {
    if (hasNew && !isCurrent(entry)) return WAITING.id;
    return unsure ? UNSURE.id : classId;
  });
  return (
    <>
      {[UNSURE, ...classes.value, WAITING].map(({ id, name }) => {
        const members = groups.get(id);
        return members && <Group key={id} title={name} members={members} onOpen={onOpen} />;
      })}
      {opened.value && (
        <Correction entry={opened.value} onClose={() => (opened.value = undefined)} />
      )}
    </>
  );
}
