import { computed, useSignal } from "@preact/signals";
import { group } from "d3-array";
import { chance, count, counted } from "../../../library/text/format.ts";
import { NOT_SURE } from "../../../library/text/sorted.ts";
import { acceptGuesses } from "../../project/edits.ts";
import { classById, classes, featureChoice, type Photo, pile } from "../../project/store.ts";
import { editThenOfferUndo } from "../classes/history-buttons.tsx";
import { PhotoGrid } from "../classes/photo-grid.tsx";
import { selection, withSelection } from "../classes/selection.ts";
import { Action } from "../parts/action.tsx";
import { colourOf } from "../parts/swatch.tsx";
import { guessFor, isCurrent } from "./guesses.ts";

/** A pile of up to this many photos shows whole. */
const ALL_SHOWN = 100;
const CONFIDENCES = [50, 70, 80, 90, 95, 99];
const UNSURE = { id: "unsure", name: NOT_SURE };
const WAITING = { id: "waiting", name: "Waiting for a guess" };

const accept = (photos: readonly Photo[]): void =>
  acceptGuesses(photos, (photo) => guessFor(photo)?.classId);

const sureness = (photo: Photo) => guessFor(photo)?.probability ?? 0;

/** The least sure come first in each: if those are right, the rest very likely are. */
const byGuess = computed(() => {
  const ranked = pile.value.map((photo) => ({ photo, guess: guessFor(photo) }));
  ranked.sort((a, b) => (a.guess?.probability ?? 0) - (b.guess?.probability ?? 0));
  return group(
    ranked.map(({ photo }) => photo),
    (photo) => {
      const guess = guessFor(photo);
      if (!guess) return WAITING.id;
      return guess.answer.unsure ? UNSURE.id : guess.classId;
    },
  );
});

function captionOf(photo: Photo) {
  const guess = guessFor(photo);
  if (!guess) return null;
  const { classId, probability, answer } = guess;
  const label = classById.value.get(classId)?.name;
  const facts = isCurrent(guess) && {
    "data-testid": "answer",
    "data-file": photo.path,
    "data-features": featureChoice.value,
    "data-label": label,
    "data-probability": probability,
    "data-unsure": String(answer.unsure),
  };
  return (
    <span class="badge clipped" {...facts}>
      {answer.unsure ? `${label}?` : chance(probability)}
    </span>
  );
}

/** For the selection bar. */
export function AcceptSelected() {
  const guessed = pile.value.filter((photo) => selection.value.has(photo.id) && guessFor(photo));
  if (guessed.length === 0) return null;
  return (
    <Action
      testId="accept-selected"
      onClick={() => editThenOfferUndo(() => withSelection(() => accept(guessed)))}
    >
      Accept {counted(guessed.length, "guess", "guesses")}
    </Action>
  );
}

function AcceptAbove() {
  const least = useSignal(90);
  const sure = pile.value.filter(
    (photo) => !guessFor(photo)?.answer.unsure && sureness(photo) >= least.value / 100,
  );
  return (
    <div class="row accept-above">
      <label>
        Guesses that are at least{" "}
        <select
          data-testid="least-confidence"
          value={least.value}
          onChange={({ currentTarget }) => (least.value = Number(currentTarget.value))}
        >
          {CONFIDENCES.map((percent) => (
            <option key={percent} value={percent}>
              {percent}% sure
            </option>
          ))}
        </select>
      </label>
      <button
        type="button"
        class="small"
        data-testid="accept-sure"
        disabled={sure.length === 0}
        onClick={() => accept(sure)}
      >
        Accept {count(sure.length)}
      </button>
    </div>
  );
}

/** The pile under the model's guesses, to accept or to correct. */
export function Review() {
  return (
    <>
      <div class="row spread">
        <p class="fine">
          The model’s guesses, the least sure first. Select any that are wrong and move them, then
          accept the rest.
        </p>
        <AcceptAbove />
      </div>
      <div class="photo-groups">
        {[UNSURE, ...classes.value, WAITING].map(({ id, name }) => {
          const photos = byGuess.value.get(id);
          if (!photos) return null;
          const isClass = classById.value.has(id);
          const isStale = id !== WAITING.id && !photos.some((photo) => isCurrent(guessFor(photo)));
          const title = isClass ? `Probably ${name}` : name;
          return (
            <div
              key={id}
              class="photo-group"
              style={colourOf(id)}
              aria-busy={isStale}
              data-testid="group"
              data-name={name}
              data-count={photos.length}
            >
              <header>
                <h4 class="clipped">
                  {isClass && <span class="swatch" />}
                  {title} <span class="fine">{counted(photos.length, "photo")}</span>
                </h4>
                {isClass && (
                  <Action testId="accept-class" onClick={() => accept(photos)}>
                    Accept all
                  </Action>
                )}
              </header>
              <PhotoGrid
                photos={photos}
                label={title}
                rows={2}
                isWhole={pile.value.length <= ALL_SHOWN}
                captionOf={captionOf}
              />
            </div>
          );
        })}
      </div>
    </>
  );
}
