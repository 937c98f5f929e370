// One question at a time. A key shows the next at once, and only then changes the project.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { labelPhotos } from "../../project/edits.ts";
import { nextUndo, type Step, undo } from "../../project/history.ts";
import { isLabelling } from "../../project/pile.ts";
import { nextTurn } from "../../project/spot-checks.ts";
import { classById, featureChoice, type Photo, photoById } from "../../project/store.ts";
import { view } from "../../route.ts";
import { beginWork } from "../../status.ts";
import { type Guess, guessFor } from "./guesses.ts";
import { isHeld, type Pick, plan, showing, skipped } from "./upcoming.ts";

/** A hidden tab paints no frames. */
const LONGEST_FRAME_MS = 100;

export interface Question extends Pick {
  /** As it was when the question appeared, so that no button moves under the pointer. */
  readonly guess: Guess | undefined;
}

export const question = signal<Question | undefined>();

/** This sitting's questions. One without a step was skipped. */
const past = signal<readonly { question: Question; step?: Step }[]>([]);

const isOpen = (photo: Photo | undefined) =>
  !!photo && (!photo.classId || photo.labelSource === "accepted");

function show(next: Question | undefined): void {
  batch(() => {
    question.value = next;
    showing.value = next?.photo.id;
  });
}

function nextAfter(current: Question | undefined): Question | undefined {
  if (!plan.value) return undefined;
  const { useful, random, isRandomNext } = plan.value;
  const pick = (isRandomNext ? [...random, ...useful] : [...useful, ...random]).find(
    ({ photo: { id } }) =>
      id !== current?.photo.id && !skipped.value.has(id) && isOpen(photoById.value.get(id)),
  );
  return pick && { ...pick, guess: guessFor(pick.photo) };
}

/** Likely to be asked next, so its picture can load meanwhile. */
export const following = computed(() => nextAfter(question.value)?.photo);

let settle: (() => void) | undefined;

/** Puts the last answer into the project now, if it is still on its way. */
export const settleAnswer = (): void => settle?.();

/** Shows the next question, and does `record` once that is on screen. */
function moveOn(record: (answered: Question) => Step | undefined): void {
  settleAnswer();
  const answered = question.peek();
  if (!answered) return;
  const endWork = beginWork();
  const finish = () => {
    if (settle !== finish) return;
    settle = undefined;
    endWork();
    batch(() => {
      isHeld.value = false;
      past.value = [...past.peek(), { question: answered, step: record(answered) }];
    });
  };
  settle = finish;
  batch(() => {
    isHeld.value = true;
    show(untracked(() => nextAfter(answered)));
  });
  requestAnimationFrame(() => setTimeout(finish));
  setTimeout(finish, LONGEST_FRAME_MS);
}

/** The label is a class's id, or a name: that of a class, or of one to be made. */
export function answer(label: Parameters<typeof labelPhotos>[1]): void {
  moveOn(({ photo, source, guess }) => {
    const isCheck = source === "random" && !photo.classId && guess?.lead !== undefined;
    const named = typeof label === "string" ? label : label.existing;
    const spotCheck = isCheck
      ? {
          lead: guess.lead,
          wasRight: guess.classId === named,
          turn: nextTurn(),
          kind: featureChoice.peek(),
        }
      : undefined;
    if (named && !classById.peek().has(named)) return undefined;
    return labelPhotos([photo.id], label, source, { spotCheck, isQuiet: true });
  });
  // The next question's buttons must have the new class.
  if (typeof label !== "string") settleAnswer();
}

export function skip(): void {
  moveOn(({ photo }) => {
    skipped.value = new Set(skipped.peek()).add(photo.id);
    return undefined;
  });
}

export const canGoBack = computed(() => {
  const last = past.value.at(-1);
  return !!last && (!last.step || last.step === nextUndo.value);
});

function reopenLast(): void {
  const last = past.peek().at(-1);
  batch(() => {
    past.value = past.peek().slice(0, -1);
    skipped.value = new Set([...skipped.peek()].filter((id) => id !== last?.question.photo.id));
    show(last?.question);
  });
}

/** Takes back the last answer or skip, and asks that question again. */
export function goBack(): void {
  settleAnswer();
  if (!canGoBack.peek()) return;
  if (past.peek().at(-1)?.step) undo();
  else reopenLast();
}

export function startLabelling(): void {
  batch(() => {
    skipped.value = new Set();
    isLabelling.value = true;
  });
}

export function stopLabelling(): void {
  settleAnswer();
  isLabelling.value = false;
}

// However an answer is undone, its question comes back.
effect(() => {
  if (past.value.at(-1)?.step?.isUndone.value) reopenLast();
});

effect(() => {
  if (!isLabelling.value) {
    if (past.peek().length > 0) past.value = [];
    return show(undefined);
  }
  const current = question.value;
  // Its photo may have been labelled or deleted by other means.
  if (isHeld.value || (current && isOpen(photoById.value.get(current.photo.id)))) return;
  show(nextAfter(current));
});

effect(() => void (view.value === "teach" || untracked(stopLabelling)));
addEventListener("pagehide", settleAnswer);
