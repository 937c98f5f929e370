import { useSignal } from "@preact/signals";
import { group } from "d3-array";
import { count, counted } from "../../../library/text/format.ts";
import type { Score } from "../../../pkg/whisker-vision.js";
import { photoById } from "../../project/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { nameOf } from "../model/names.ts";
import type { Task } from "../model/task.ts";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { ClassSelect } from "./class-select.tsx";

const PAGE = 48;

/** Holds on to its photos, so that they stay put while the model retrains behind the dialog. */
interface Opened {
  title: string;
  photoIds: string[];
}

function CellPhotos({ title, photoIds, onClose }: Opened & { onClose: () => void }) {
  const shown = useSignal(PAGE);
  const photos = photoIds.flatMap((id) => photoById.value.get(id) ?? []);
  return (
    <Dialog title={title} onClose={onClose}>
      <ul class="cell-photos">
        {photos.slice(0, shown.value).map((photo) => (
          <li key={photo.id} data-testid="cell-photo" data-file={photo.name}>
            <Thumbnail photo={photo} />
            <ClassSelect photo={photo} />
          </li>
        ))}
      </ul>
      {photos.length > shown.value && (
        <button type="button" onClick={() => (shown.value += PAGE)}>
          Show more
        </button>
      )}
    </Dialog>
  );
}

export function Confusion({ task, score }: { task: Task; score: Score }) {
  const opened = useSignal<Opened | undefined>(undefined);
  const names = task.classIds.map((_, label) => nameOf(task, label));
  const rows = group(score.confusion, (cell) => cell.label);

  function cell(label: number, guess: number) {
    const photos = rows.get(label)?.find((each) => each.guess === guess)?.photos;
    if (!photos) return <td key={guess} />;
    const outcome = label === guess ? "guessed right" : `taken for “${names[guess]}”`;
    const title = `${counted(photos.length, "photo")} of “${names[label]}” ${outcome}`;
    return (
      <td key={guess}>
        <button
          type="button"
          class={label === guess ? "right" : "wrong"}
          style={{ "--share": photos.length / (score.classes[label]?.photos ?? 1) }}
          data-testid="confusion-cell"
          data-label={names[label]}
          data-guess={names[guess]}
          data-count={photos.length}
          aria-label={title}
          title={title}
          onClick={() => {
            opened.value = { title, photoIds: photos.map((at) => task.photoIds[at] as string) };
          }}
        >
          {count(photos.length)}
        </button>
      </td>
    );
  }

  return (
    <div>
      <h3>
        What it mixes up <span class="fine">(confusion matrix)</span>
      </h3>
      <p class="fine">Rows are your labels, columns its guesses. Click a number for the photos.</p>
      <div class="confusion">
        <table aria-label="Confusion matrix">
          <thead>
            <tr>
              <td />
              {names.map((name, guess) => (
                <th key={task.classIds[guess]} scope="col" title={name}>
                  <div class="clipped">{name}</div>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {names.map((name, label) => (
              <tr key={task.classIds[label]}>
                <th scope="row" title={name}>
                  <div class="clipped">{name}</div>
                </th>
                {names.map((_, guess) => cell(label, guess))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {opened.value && <CellPhotos {...opened.value} onClose={() => (opened.value = undefined)} />}
    </div>
  );
}
