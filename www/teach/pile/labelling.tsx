import { useLayoutEffect, useRef } from "preact/hooks";
import { chance, counted } from "../../../library/text/format.ts";
import { classes, pile } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";
import { LargePhoto } from "../parts/large-photo.tsx";
import { NameInput } from "../parts/name-input.tsx";
import { colourOf } from "../parts/swatch.tsx";
import type { Guess } from "./guesses.ts";
import {
  answer,
  canGoBack,
  following,
  goBack,
  question,
  skip,
  startLabelling,
  stopLabelling,
} from "./questions.ts";
import { plan, skipped } from "./upcoming.ts";

/** A class's key goes by its place in the list of classes, so it stays as the guesses change. */
const KEYS = "1234567890abcdefghijklmnopqrstuvwxyz";
const NEW_CLASS_KEY = "+";

const nameField = () => document.querySelector<HTMLElement>(".labelling input[type=text]");

function isInSight(): boolean {
  const box = document.querySelector(".labelling")?.getBoundingClientRect();
  return !!box && box.bottom > 0 && box.top < innerHeight;
}

function actionFor({ key, code }: KeyboardEvent): (() => void) | undefined {
  if (key === "ArrowRight") return skip;
  if (key === "ArrowLeft" || key === "Backspace") return goBack;
  if (key === NEW_CLASS_KEY) return () => nameField()?.focus();
  // On some keyboards the digits need Shift.
  const typed = /^Digit(\d)$/.exec(code)?.[1] ?? key.toLowerCase();
  const chosen = typed.length === 1 ? classes.peek()[KEYS.indexOf(typed)] : undefined;
  return chosen && (() => answer(chosen.id));
}

function onKeyDown(event: KeyboardEvent): void {
  const isTaken = (event.target as Element).closest?.("input:not([type=file]), select, dialog");
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (isTaken || hasModifier || event.defaultPrevented) return;
  // A key must not label a photo that has been scrolled out of sight.
  const action = isInSight() && actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat) action();
}

function Choices({ guess }: { guess: Guess | undefined }) {
  const choices = classes.value.map(({ id, name }, place) => {
    const probability = guess?.answer.probabilities[guess.classIds.indexOf(id)];
    return { id, name, key: KEYS[place], probability };
  });
  choices.sort((a, b) => (b.probability ?? -1) - (a.probability ?? -1));
  return (
    <div class="choices" data-rapid>
      {choices.map(({ id, name, key, probability }) => (
        <button
          key={id}
          type="button"
          style={{ ...colourOf(id), "--chance": probability ?? 0 }}
          aria-keyshortcuts={key}
          data-testid="label-as"
          data-name={name}
          data-once
          onClick={() => answer(id)}
        >
          <kbd>{key}</kbd>
          <span class="clipped">{name}</span>
          {probability !== undefined && <span class="fine">{chance(probability)}</span>}
        </button>
      ))}
    </div>
  );
}

function NoQuestion() {
  if (!plan.value) return <p class="muted">Studying the photos, to find a typical one…</p>;
  const left = pile.value.filter(({ id }) => skipped.value.has(id)).length;
  return (
    <>
      <h3>{pile.value.length ? "No question is left" : "Every photo has a label"}</h3>
      {left > 0 && (
        <button type="button" data-testid="ask-skipped" onClick={startLabelling}>
          Go through the {counted(left, "skipped photo")} again
        </button>
      )}
    </>
  );
}

/** The question on show, and all the ways to answer it. */
export function Labelling() {
  const panel = useRef<HTMLDivElement>(null);
  const now = question.value;
  const hasClasses = classes.value.length > 0;
  useLayoutEffect(() => {
    const reveal = () => panel.current?.parentElement?.scrollIntoView({ block: "start" });
    reveal();
    // Each new class adds a card above, and Safari would let that push the question away.
    const above = new ResizeObserver(
      () => panel.current?.matches(":focus-within") && isInSight() && reveal(),
    );
    for (const cards of document.querySelectorAll(".class-cards")) above.observe(cards);
    addEventListener("keydown", onKeyDown);
    return () => {
      above.disconnect();
      removeEventListener("keydown", onKeyDown);
    };
  }, []);
  useLayoutEffect(() => {
    (hasClasses || !now ? panel.current : nameField())?.focus({ preventScroll: true });
  }, [!now, hasClasses]);
  // The next photo loads unseen, and then only has to be shown.
  const pictures = [now?.photo, following.value].flatMap((photo) => photo ?? []);
  return (
    <div class="labelling" ref={panel} tabIndex={-1}>
      {now ? (
        <figure data-testid="question" data-file={now.photo.path} data-source={now.source}>
          {pictures.map((photo) => (
            <div key={photo.id} hidden={photo !== now.photo}>
              <LargePhoto photo={photo} />
            </div>
          ))}
          <figcaption class="fine clipped" aria-live="polite">
            {now.source === "random" && <span class="badge">Spot check, picked at random</span>}{" "}
            {now.photo.path}
          </figcaption>
        </figure>
      ) : (
        <div class="large-photo no-question" role="status">
          <NoQuestion />
        </div>
      )}
      <div class="stack">
        {now && (
          <>
            <h3>What is this?</h3>
            {hasClasses && <Choices guess={now.guess} />}
            <NameInput
              label={
                hasClasses
                  ? `Something else? Name it (${NEW_CLASS_KEY})`
                  : "Type a name for its class"
              }
              action="Add"
              testId="new-label"
              onName={(name) => {
                answer(name);
                panel.current?.focus({ preventScroll: true });
              }}
            />
          </>
        )}
        <div class="row question-actions" data-rapid>
          <button
            type="button"
            data-testid="undo-answer"
            aria-keyshortcuts="ArrowLeft"
            disabled={!canGoBack.value}
            onClick={goBack}
          >
            <Icon name="undo" /> Undo <kbd>←</kbd>
          </button>
          <button
            type="button"
            data-testid="skip"
            aria-keyshortcuts="ArrowRight"
            disabled={!now}
            onClick={skip}
          >
            Skip <kbd>→</kbd>
          </button>
          <button type="button" data-testid="stop-labelling" onClick={stopLabelling}>
            {pile.value.length ? "Review" : "Done"}
          </button>
        </div>
      </div>
    </div>
  );
}
