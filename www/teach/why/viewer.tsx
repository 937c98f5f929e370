import { useState } from "preact/hooks";
import { deletePhotos, movePhotos } from "../../project/edits.ts";
import { classById, classes, type Photo, photoById } from "../../project/store.ts";
import { Dialog } from "../../ui/dialog.tsx";
import { Notice } from "../../ui/notice.tsx";
import { nameOf } from "../model/names.ts";
import { canTrain } from "../model/task.ts";
import { LargePhoto } from "../parts/large-photo.tsx";
import { opened, openPhoto } from "../parts/opened.ts";
import { colourOf, Swatch } from "../parts/swatch.tsx";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { useExplanation } from "./explanation.ts";
import { Heat } from "./heat.tsx";
import { Verdict } from "./verdict.tsx";
import "./why.css";

const classOf = ({ classId = "" }: Photo) => classById.value.get(classId)?.name;

function standingOf(photo: Photo): string {
  if (!photo.classId) return "It has no label yet.";
  if (photo.heldOut) return `It is a test photo of “${classOf(photo)}”.`;
  const who = photo.labelSource === "accepted" ? "You accepted the guess" : "Its label is";
  return `${who} “${classOf(photo)}”, and the model learns from it.`;
}

function Alike({ ids }: { ids: string[] }) {
  return (
    <div>
      <h3>Training photos most like it</h3>
      <ul class="alike">
        {ids
          .flatMap((id) => photoById.value.get(id) ?? [])
          .map((photo) => (
            <li
              key={photo.id}
              data-testid="alike"
              data-file={photo.path}
              data-label={classOf(photo)}
            >
              <button type="button" title={photo.path} onClick={() => openPhoto(photo)}>
                <Thumbnail photo={photo} alt="" />
                <span class="clipped">
                  <Swatch classId={photo.classId} />
                  {classOf(photo)}
                </span>
              </button>
            </li>
          ))}
      </ul>
    </div>
  );
}

function Relabel({ photo }: { photo: Photo }) {
  const closing = (edit: () => void) => () => {
    edit();
    openPhoto();
  };
  return (
    <div class="stack relabel">
      <p>
        <strong>What is it really?</strong> <span class="muted">{standingOf(photo)}</span>
      </p>
      <div class="row">
        {classes.value.map(({ id, name }) => (
          <button
            key={id}
            type="button"
            style={colourOf(id)}
            aria-pressed={id === photo.classId}
            data-testid="teach-as"
            data-name={name}
            onClick={closing(() => movePhotos([photo.id], id))}
          >
            <span class="swatch" />
            <span class="clipped">{name}</span>
          </button>
        ))}
        <button
          type="button"
          class="quiet danger"
          onClick={closing(() => deletePhotos([photo.id]))}
        >
          Delete the photo
        </button>
      </div>
    </div>
  );
}

function Why({ photo }: { photo: Photo }) {
  const { model, answer, alike, heat, problem } = useExplanation(photo);
  const [showsHeat, setShowsHeat] = useState(true);
  return (
    <div class="why" data-testid="why" data-file={photo.path}>
      <div class="stack">
        <LargePhoto key={photo.id} photo={photo}>
          {heat && showsHeat && <Heat heat={heat} />}
        </LargePhoto>
        {model && answer && !model.kinds.includes("pixels") && (
          <label class="fine">
            <input type="checkbox" checked={showsHeat} onChange={() => setShowsHeat(!showsHeat)} />{" "}
            Light up what spoke for “{nameOf(model.task, answer.label)}”
          </label>
        )}
      </div>
      <div class="stack">
        {model && answer ? (
          <Verdict task={model.task} answer={answer} isRanked />
        ) : (
          <p class="muted">
            {canTrain.value
              ? "Waiting for the model…"
              : "Guesses appear once two classes have photos."}
          </p>
        )}
        {alike && <Alike ids={alike} />}
        {problem && <Notice tone="error">{problem}</Notice>}
      </div>
    </div>
  );
}

/** One photo, large, with why the model says what it does. */
export function Viewer() {
  const photo = photoById.value.get(opened.value ?? "");
  if (!photo) return null;
  return (
    <Dialog title={photo.path} onClose={() => openPhoto()}>
      <Why photo={photo} />
      <Relabel photo={photo} />
    </Dialog>
  );
}
