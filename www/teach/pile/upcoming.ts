// The next few questions, worked out while the user looks at this one.
import { effect, signal } from "@preact/signals";
import type { Standing } from "../../../pkg/whisker-vision.js";
import { importing } from "../../project/import/state.ts";
import { startJob } from "../../project/jobs.ts";
import { isLabelling, randomSample, sample } from "../../project/pile.ts";
import { checksOwed, spotChecks } from "../../project/spot-checks.ts";
import { onClose, type Photo, photoById, photos, pile } from "../../project/store.ts";
import { taughtClasses } from "../model/task.ts";
import { forecast, GOOD_ENOUGH } from "./forecast.ts";
import { guessFor } from "./guesses.ts";
import { drawn } from "./map.ts";
import { noteTrouble } from "./trouble.ts";

/** Enough for quick answers to outrun a slow worker. */
const AHEAD = 6;
/** Until there are this many labels, in all and for each class, every answer is needed for learning. */
const FIRST_LABELS = { inAll: 8, perClass: 3 };
/** One question in so many is random. Once little is left to learn, checking is worth more. */
const RANDOM_EVERY = { learning: 5, checking: 2 };
/** Its multiples, less their whole parts, spread evenly. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

export interface Pick {
  readonly photo: Photo;
  readonly source: "asked" | "random";
}

/** The id of the photo on show. */
export const showing = signal<string | undefined>();
export const skipped = signal<ReadonlySet<string>>(new Set());

/** What the map suggests, and what it went by. */
const useful = signal<readonly string[] | undefined>();

/** Ready before a key is pressed, so that choosing costs the same in any pile. */
export const plan = signal<{ useful: Pick[]; random: Pick[]; isRandomNext: boolean } | undefined>();

function standingOf(id: string): Standing {
  const photo = photoById.value.get(id);
  if (!photo || skipped.value.has(id)) return "aside";
  if (photo.classId || id === showing.value) return "known";
  const guess = guessFor(photo);
  const isStrange = guess?.lead === undefined || (guess.answer.unsure && !guess.answer.torn);
  return isStrange ? "strange" : { guessed: guess.lead };
}

function isRandomTurn(): boolean {
  const labelled = photos.value.length - pile.value.length;
  const least = Math.max(FIRST_LABELS.inAll, FIRST_LABELS.perClass * taughtClasses.value.length);
  // A check on part of a pile would be outdated by the time that the rest has come.
  if (!forecast.value || labelled < least || importing.value) return false;
  if (checksOwed.value > 0) return true;
  const { checking, learning } = RANDOM_EVERY;
  return labelled % (forecast.value.value >= GOOD_ENOUGH ? checking : learning) === 0;
}

/** With the pile empty, accepted guesses are left to check, which the report needs. */
function randomPhotos(): Photo[] {
  const isOpen = ({ id }: Photo) => id !== showing.value && !skipped.value.has(id);
  if (pile.value.length > 0) {
    // Each check starts elsewhere. Taking the lowest ids would favour the photos that came last.
    const open = sample.value.filter(isOpen);
    const start = Math.floor(((spotChecks.value.length * GOLDEN_RATIO) % 1) * open.length);
    return [...open.slice(start), ...open.slice(0, start)].slice(0, AHEAD);
  }
  const accepted = photos.value.filter((photo) => photo.labelSource === "accepted");
  return randomSample(accepted.filter(isOpen), AHEAD);
}

/** Brings the plan up to date. It takes time that grows with the pile. */
export function replan(): void {
  const pick = (source: Pick["source"]) => (photo: Photo) => ({ photo, source });
  const suggested = useful.value?.flatMap((id) => photoById.value.get(id) ?? []);
  // The first question waits for the map, so that it is a typical photo.
  const isWaiting = !suggested && pile.value.length > 0;
  plan.value = isWaiting
    ? undefined
    : {
        useful: (suggested ?? []).filter(({ classId }) => !classId).map(pick("asked")),
        random: randomPhotos().map(pick("random")),
        isRandomNext: isRandomTurn(),
      };
}

/** While an answer is on its way into the project, the planning that it will cause can wait. */
export const isHeld = signal(false);

effect(() => {
  if (isLabelling.value && !isHeld.value) replan();
});

effect(() => {
  if (!isLabelling.value || isHeld.value || !drawn.value) return;
  const { map, ids } = drawn.value;
  const places = [...ids];
  const standings = places.map(standingOf);
  return startJob(async (signal) => {
    const picked = await map.questions(standings, AHEAD);
    if (!signal.aborted) useful.value = picked.map((place) => places[place] as string);
  }, noteTrouble);
});

effect(() => {
  if (!isLabelling.value) useful.value = plan.value = showing.value = undefined;
});

onClose(() => {
  skipped.value = new Set();
});
