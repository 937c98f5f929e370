import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { chance, counted } from "../../../library/text/format.ts";
import type { Doubt } from "../../../pkg/whisker-vision.js";
import { confirmLabels, movePhotos } from "../../project/edits.ts";
import { classById, type Photo, photoById } from "../../project/store.ts";
import { nameOf } from "../model/names.ts";
import { stage } from "../model/stage.ts";
import { model, previous } from "../model/state.ts";
import type { Task } from "../model/task.ts";
import { openPhoto } from "../parts/opened.ts";
import { Swatch } from "../parts/swatch.tsx";
import { Thumbnail } from "../parts/thumbnail.tsx";

const FIRST = 4;
const MORE = 12;
const STRONG_DOUBT = 0.9;

interface RowProps {
  task: Task;
  doubt: Doubt;
  photo: Photo;
  onOpen(): void;
  onSettled(): void;
}

function Row({ task, doubt, photo, onOpen, onSettled }: RowProps) {
  const label = nameOf(task, task.labels[doubt.photo] as number);
  const suggestion = nameOf(task, doubt.suggestion);
  const settling = (action: () => void) => () => {
    onSettled();
    action();
  };
  return (
    <li data-testid="doubt" data-file={photo.name} data-label={label} data-suggestion={suggestion}>
      <button type="button" class="picture" aria-label={`Look at ${photo.name}`} onClick={onOpen}>
        <Thumbnail photo={photo} alt="" />
      </button>
      <p>
        Labelled{" "}
        <strong>
          <Swatch classId={photo.classId} />
          {label}
        </strong>
        , {doubt.margin < 0 ? "looks like" : "could be"}{" "}
        <strong>
          <Swatch classId={task.classIds[doubt.suggestion]} />
          {suggestion}
        </strong>{" "}
        <span class="fine">{chance(doubt.probability)}</span>
      </p>
      <div class="row">
        <button
          type="button"
          class="small"
          data-testid="fix-label"
          onClick={settling(() => movePhotos([photo.id], task.classIds[doubt.suggestion] ?? ""))}
        >
          <span class="clipped">Move to {suggestion}</span>
        </button>
        <button
          type="button"
          class="small quiet"
          data-testid="keep-label"
          onClick={settling(() => confirmLabels([photo.id]))}
        >
          My label is right
        </button>
      </div>
    </li>
  );
}

/** "Check these labels": the photos likeliest to be in the wrong class. */
export function DoubtsCard() {
  const wanted = useSignal<number | undefined>(undefined);
  const list = useRef<HTMLUListElement>(null);
  if (stage.value === "stopped" || !previous.value?.report.doubts.length) return null;
  const { task, report } = previous.value;
  const open = report.doubts.flatMap((doubt) => {
    const photo = photoById.value.get(task.photoIds[doubt.photo] as string);
    const labelled = task.classIds[task.labels[doubt.photo] as number];
    const stands = photo && photo.classId === labelled && !photo.confirmed;
    const canMove = classById.value.has(task.classIds[doubt.suggestion] as string);
    // A photo that was asked about was picked for being hard, so a mild doubt of it is no news.
    const isNews = photo?.labelSource !== "asked" || doubt.probability >= STRONG_DOUBT;
    return stands && canMove && isNews ? [{ doubt, photo }] : [];
  });
  const disputed = open.filter(({ doubt }) => doubt.margin < 0).length;
  const shown = wanted.value ?? Math.min(FIRST, disputed);
  return (
    <section class="card stack" aria-labelledby="doubts-title">
      <div>
        <h3 id="doubts-title">Check these labels</h3>
        <p class="fine">
          {disputed
            ? `The model disagrees with you on ${counted(disputed, "photo")}. The likeliest slips come first.`
            : "No label is left that the model disagrees with."}
        </p>
      </div>
      <ul class="doubts" ref={list} tabIndex={-1} aria-busy={!model.value}>
        {open.slice(0, shown).map(({ doubt, photo }) => (
          <Row
            key={photo.id}
            {...{ task, doubt, photo }}
            onOpen={() => openPhoto(photo)}
            // The row is about to go, and would take the keyboard's place with it.
            onSettled={() => list.current?.focus({ preventScroll: true })}
          />
        ))}
      </ul>
      {shown < open.length && (
        <button
          type="button"
          class="small more"
          data-testid="more-doubts"
          onClick={() => (wanted.value = shown + MORE)}
        >
          {shown ? "Show more" : "Show the closest calls"}
        </button>
      )}
    </section>
  );
}
