import { count } from "../../../library/text/format.ts";
import { dismissToast, showToast } from "../../ui/toast.ts";
import { inTurn, readAll } from "./reading.ts";
import { cancelled, type Entry, entries, MAX_SHOWN, type Question } from "./store.ts";
import { scored } from "./table.ts";

/** Painting more photos than this at once would hold up the page. */
const PAINTED_AT_ONCE = 6;
const TOPIC = "unread-photos";

let lastKey = 0;

/** Adds or replaces entries. Those that there is no room to show give up their pictures. */
function record(fresh: Entry[]): void {
  if (!fresh.length) return;
  const byKey = new Map([...entries.peek(), ...fresh].map((entry) => [entry.key, entry]));
  entries.value = [...byKey.values()]
    .sort((a, b) => b.key - a.key)
    .map((entry, place) =>
      place >= MAX_SHOWN && "inputs" in entry.outcome
        ? { ...entry, outcome: scored(entry) }
        : entry,
    );
}

const elementOf = (key: number) => document.getElementById(`answer-${key}`);
const reveal = (key: number) => elementOf(key)?.scrollIntoView({ block: "nearest" });
/** By then the page has rendered what was recorded. */
const rendered = () => new Promise((resolve) => setTimeout(resolve));

function isInSight(element: HTMLElement | null): boolean {
  if (!element) return false;
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

/** Gives a function that is true until the user next scrolls, presses or types. */
function untilUserMoves(): () => boolean {
  const moved = new AbortController();
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => moved.abort(), { signal: moved.signal, passive: true });
  return () => !moved.signal.aborted;
}

/** Says which files were refused, unless the user can see that already. */
function announceProblems(firstKey: number): void {
  const problems = entries
    .peek()
    .flatMap(({ key, path, outcome }) =>
      key >= firstKey && "problem" in outcome ? { key, path, ...outcome } : [],
    );
  const [first] = problems;
  if (!first || problems.every(({ key }) => isInSight(elementOf(key)))) return;
  const others =
    problems.length > 1 ? ` ${count(problems.length - 1)} more could not be read.` : "";
  showToast({
    tone: "error",
    topic: TOPIC,
    text: `${first.path}: ${first.problem}${others}`,
    ...(elementOf(first.key) && { action: { label: "Show", run: () => reveal(first.key) } }),
  });
}

/** Answers one drop. The latest photos go on show, and the rest only into the CSV. */
export function answer(questions: Question[]): Promise<void> {
  const staysPut = untilUserMoves();
  return inTurn(async (signal) => {
    dismissToast(TOPIC);
    lastKey += questions.length;
    const asked = questions.map((question, index) => ({ ...question, key: lastKey - index }));
    const fresh: Entry[] = [];
    let hasBegun = false;
    const flush = () => {
      const [first] = fresh;
      record(fresh.splice(0));
      if (!first || hasBegun) return;
      hasBegun = true;
      // Photos may be dropped anywhere. Someone who has moved on since is reading something else.
      void rendered().then(() => staysPut() && reveal(first.key));
    };
    const unread = await readAll(asked, signal, {
      onOutcome(question, outcome) {
        fresh.push({ ...question, outcome });
        if (lastKey - question.key < MAX_SHOWN && fresh.length >= PAINTED_AT_ONCE) flush();
      },
      onRefresh: flush,
    });
    cancelled.value = [...unread, ...cancelled.peek()];
    const newest = lastKey;
    void rendered().then(() => {
      // The progress bar has gone, which has moved the list.
      if (staysPut()) reveal(newest);
      announceProblems(newest - questions.length + 1);
    });
  });
}
