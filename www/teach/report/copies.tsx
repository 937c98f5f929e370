import { useSignal } from "@preact/signals";
import { copiesWords } from "../../../library/text/report.ts";
import { keepInTest } from "../../project/edits.ts";
import { type Photo, photoById } from "../../project/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import type { Validated } from "../model/state.ts";
import { Thumbnail } from "../parts/thumbnail.tsx";

const PAGE = 24;

interface Pair {
  copy: Photo;
  original: Photo;
}

function Side({ photo, side }: { photo: Photo; side: string }) {
  return (
    <figure>
      <Thumbnail photo={photo} alt="" />
      <figcaption class="fine clipped" title={photo.path}>
        {side}: {photo.name}
      </figcaption>
    </figure>
  );
}

function Pairs({ pairs, onClose }: { pairs: Pair[]; onClose(): void }) {
  const shown = useSignal(PAGE);
  const areAllKept = pairs.every(({ copy }) => copy.keptInTest);
  const keepAll = () =>
    keepInTest(
      pairs.map(({ copy }) => copy.id),
      !areAllKept,
    );
  return (
    <Dialog title="Copies in the test" onClose={onClose}>
      <p class="muted">
        A photo that the model has trained on is no test of it. If a pair shows two different
        photos, count the test photo anyway.
      </p>
      {pairs.length > 1 && (
        <div class="row">
          <button
            type="button"
            class="small"
            data-testid="keep-all-in-test"
            data-once
            onClick={keepAll}
          >
            {areAllKept ? "Leave them all out" : "Count them all"}
          </button>
        </div>
      )}
      <ul class="copy-pairs">
        {pairs.slice(0, shown.value).map(({ copy, original }) => (
          <li key={copy.id} data-testid="twin" data-file={copy.name} data-original={original.name}>
            <Side photo={copy} side="Test" />
            <Side photo={original} side="Training" />
            <label>
              <input
                type="checkbox"
                data-testid="keep-in-test"
                aria-label={`Count it anyway: ${copy.name}`}
                checked={!!copy.keptInTest}
                onChange={({ currentTarget }) => keepInTest([copy.id], currentTarget.checked)}
              />{" "}
              Count it anyway
            </label>
          </li>
        ))}
      </ul>
      {pairs.length > shown.value && (
        <button type="button" onClick={() => (shown.value += PAGE)}>
          Show more
        </button>
      )}
    </Dialog>
  );
}

/** The test photos that are copies of training photos, and the way to overrule that. */
export function Copies({ task, report }: Pick<Validated, "task" | "report">) {
  const isOpen = useSignal(false);
  const words = copiesWords(report);
  if (!words) return null;
  const photoAt = (place: number) => photoById.value.get(task.photoIds[place] as string);
  const pairs = report.copies.flatMap((found) => {
    const [copy, original] = [photoAt(found.photo), photoAt(found.original)];
    return copy && original ? [{ copy, original }] : [];
  });
  const left = report.copies.filter(({ kept }) => !kept).length;
  return (
    <div class="copies" data-testid="twins" data-count={left}>
      <p class="fine">{words}</p>
      <button
        type="button"
        class="small"
        data-testid="show-twins"
        onClick={() => (isOpen.value = true)}
      >
        See which
      </button>
      {isOpen.value && <Pairs pairs={pairs} onClose={() => (isOpen.value = false)} />}
    </div>
  );
}
