import { useSignal } from "@preact/signals";
import { group } from "d3-array";
import { chance, count } from "../../../library/text/format.ts";
import { NOT_SURE } from "../../../library/text/sorted.ts";
import { classes } from "../../project/store.ts";
import { Correction } from "./correction.tsx";
import { classNameOf, type Result, results, stands } from "./results.ts";
import { Seen } from "./seen.tsx";
import { type SortedPhoto, sortedPhotos } from "./sorting.ts";

/** Up to this many photos all show. Beyond it, each group shows its least sure. */
const ALL_SHOWN = 1000;
const PAGE = 60;

const UNSURE = { id: "unsure", name: NOT_SURE };
const WAITING = { id: "waiting", name: "Waiting for the model…" };

type OnOpen = (photo: SortedPhoto) => void;

function Tile({ result, onOpen }: { result: Result; onOpen: OnOpen }) {
  const { photo, probability, unsure, corrected } = result;
  const label = classNameOf(result);
  const answer = stands(photo) && {
    "data-testid": "answer",
    "data-file": photo.path,
    "data-features": photo.verdict?.model.task.choice,
    "data-label": label,
    "data-probability": probability,
    "data-unsure": String(unsure),
  };
  const caption = corrected ? "✓ Taught" : unsure ? `${label}?` : chance(probability);
  return (
    <li {...answer}>
      <button type="button" title={photo.path} onClick={() => onOpen(photo)}>
        <Seen photo={photo} />
        <span class="clipped">{answer ? caption : "…"}</span>
      </button>
    </li>
  );
}

function Group({ title, members, onOpen }: { title: string; members: Result[]; onOpen: OnOpen }) {
  const extra = useSignal(0);
  const share = Math.ceil(ALL_SHOWN / 2 / (classes.value.length + 1));
  const shown = sortedPhotos.value.length <= ALL_SHOWN ? members.length : share + extra.value;
  const sureness = ({ corrected, probability }: Result) => Number(corrected) + probability;
  const leastSure = members.toSorted((a, b) => sureness(a) - sureness(b)).slice(0, shown);
  const isStale = !members.some(({ photo }) => stands(photo));
  return (
    <div data-testid="group" data-name={isStale ? undefined : title} aria-busy={isStale}>
      <h3>
        {isStale ? WAITING.name : title}{" "}
        {!isStale && <span class="badge">{count(members.length)}</span>}
      </h3>
      <ul class="sorted-grid">
        {leastSure.map((result) => (
          <Tile key={result.photo.key} result={result} onOpen={onOpen} />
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
  const opened = useSignal<number | undefined>(undefined);
  const openedPhoto = sortedPhotos.value.find(({ key }) => key === opened.value);
  const onOpen = (photo: SortedPhoto) => {
    opened.value = photo.key;
  };
  // Old answers keep their places, so that nothing jumps, until there are new ones to mix them with.
  const hasNew = results.value.some(({ photo }) => stands(photo));
  const groups = group(results.value, ({ photo, unsure, classId }) => {
    if (hasNew && !stands(photo)) return WAITING.id;
    return unsure ? UNSURE.id : classId;
  });
  return (
    <>
      {[UNSURE, ...classes.value, WAITING].map(({ id, name }) => {
        const members = groups.get(id);
        return members && <Group key={id} title={name} members={members} onOpen={onOpen} />;
      })}
      {openedPhoto && <Correction photo={openedPhoto} onClose={() => (opened.value = undefined)} />}
    </>
  );
}
