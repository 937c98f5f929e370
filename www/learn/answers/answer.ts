import { inTurn, readAll } from "./reading.ts";
import { type Entry, MAX_SHOWN, overflow, type Question, show, type Unshown } from "./store.ts";
import { scored } from "./table.ts";

let lastKey = 0;

/** Answers one drop. The first photos go on show, and the rest only into the CSV. */
export function answer(questions: Question[]): Promise<void> {
  return inTurn((signal) => {
    lastKey += questions.length;
    const numbered = questions.map((question, index) => ({ ...question, key: lastKey - index }));
    const [fresh, unshown]: [Entry[], Unshown[]] = [[], []];
    return readAll(numbered, signal, {
      onOutcome({ key, path, source }, outcome) {
        if (lastKey - key < MAX_SHOWN) fresh.push({ key, path, ...outcome });
        else unshown.push({ key, path, source, ...scored(path, outcome) });
      },
      onRefresh() {
        if (fresh.length) show(fresh.splice(0));
        overflow.value = [...unshown];
      },
    });
  });
}
