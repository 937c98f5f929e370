// Gets the two models ready to answer. What failed is tried again the next time.
import { effect, untracked } from "@preact/signals";
import { prepareFeatures } from "../../../library/photos/read.ts";
import { messageOf } from "../../../library/text/format.ts";
import { loadOnce } from "../../../library/workers/once.ts";
import { whileBusy } from "../../status.ts";
import { startLesson } from "../lesson-module.ts";
import { loadReadyModel, otherSet } from "./models.ts";
import { entries, warning } from "./store.ts";

const loaders = () => ({
  pixels: loadOnce(() => Promise.all([startLesson(), loadReadyModel("pixels")])),
  fast: loadOnce(() => Promise.all([prepareFeatures("fast"), loadReadyModel("fast")])),
});

let current = loaders();

export const preparePixels = (): Promise<unknown> => current.pixels();

/** Says whether the `fast` model can answer, and warns if it cannot. */
export async function prepareFast(): Promise<boolean> {
  const asked = current;
  const problem = await asked.fast().then(() => undefined, messageOf);
  if (asked !== current) return prepareFast();
  warning.value = problem && `Only the pixel model can answer. ${problem}`;
  return !problem;
}

export const prepare = (): Promise<unknown> => Promise.all([preparePixels(), prepareFast()]);

/** Choosing a photo takes seconds, in which the models can arrive. A failure shows later. */
export function warmUp(): void {
  for (const load of Object.values(current)) load().catch(() => {});
}

// Answers on show follow a change of classes.
effect(() => {
  otherSet.value;
  current = loaders();
  if (!entries.peek().length) return;
  untracked(() => whileBusy(prepare)).catch((error) => (warning.value = messageOf(error)));
});
