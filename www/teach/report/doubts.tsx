import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { chance, counted } from "../../../library/text/format.ts";
import type { Doubt } from "../../../pkg/whisker-vision.js";
import { confirmLabels, deletePhotos, movePhotos } from "../../project/edits.ts";
import { classById, type Photo, photoById } from "../../project/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { nameOf } from "../model/names.ts";
import { stage } from "../model/stage.ts";
import { model, previous } from "../model/state.ts";
import type { Task } from "../model/task.ts";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { ClassSelect } from "./class-select.tsx";

const FIRST = 4;
const MORE = 12;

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
        Labelled <strong>{label}</strong>, {doubt.margin < 0 ? "looks like" : "could be"}{" "}
        <strong>{suggestion}</strong> <span class="fine">{chance(doubt.probability)}</span>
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

function CloseLook({ photo, onClose }: { photo: Photo; onClose(): void }) {
  return (
    <Dialog title={photo.name} onClose={onClose}>
      <div class="close-look">
        <Thumbnail photo={photo} />
        <div class="row">
          <ClassSelect photo={photo} />
          <button type="button" class="danger" onClick={() => deletePhotos([photo.id])}>
            Delete
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** "Check these labels": the photos likeliest to be in the wrong class. */
export function DoubtsCard() {
  const wanted = useSignal<number | undefined>(undefined);
  const openId = useSignal("");
  const list = useRef<HTMLUListElement>(null);
  if (stage.value === "stopped" || !previous.value?.report.doubts.length) return null;
  const { task, report } = previous.value;
  const open = report.doubts.flatMap((doubt) => {
    const photo = photoById.value.get(task.photoIds[doubt.photo] as string);
    const labelled = task.classIds[task.labels[doubt.photo] as number];
    const stands = photo && photo.classId === labelled && !photo.confirmed;
    const canMove = classById.value.has(task.classIds[doubt.suggestion] as string);
    return stands && canMove ? [{ doubt, photo }] : [];
  });
  const disputed = open.filter(({ doubt }) => doubt.margin < 0).length;
  const shown = wanted.value ?? Math.min(FIRST, disputed);
  const opened = photoById.value.get(openId.value);
  return (
    <section class="card stack" aria-labelledby="doubts-title">
      <div>
        <h2 id="doubts-title">Check these labels</h2>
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
            onOpen={() => (openId.value = photo.id)}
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
      {opened && <CloseLook photo={opened} onClose={() => (openId.value = "")} />}
    </section>
  );
}
