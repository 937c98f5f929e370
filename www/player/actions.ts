// What each class does when the camera sees it. This is kept in the browser, class by class.
import { signal } from "@preact/signals";
import { showToast } from "../ui/toast.ts";

export interface Action {
  /** Shown large. It may be empty. */
  text: string;
  speaks: boolean;
  counts: boolean;
}

const NO_ACTION: Action = { text: "", speaks: false, counts: false };
const PREFIX = "whisker-action:";

/** Holds this visit's changes too, so that they work where the browser stores nothing. */
const changed = signal<ReadonlyMap<string, Action>>(new Map());

function stored(classId: string): Partial<Action> | null {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + classId) ?? "null");
  } catch {
    return null;
  }
}

/** Each class's action: as the user last set it, or else as it came with the model. */
export const actionsOf = (model: {
  classIds: readonly string[];
  actions?: readonly Action[];
}): Action[] =>
  model.classIds.map(
    (id, place) =>
      changed.value.get(id) ?? { ...NO_ACTION, ...model.actions?.[place], ...stored(id) },
  );

export function setAction(classId: string, action: Action): void {
  changed.value = new Map(changed.peek()).set(classId, action);
  try {
    localStorage.setItem(PREFIX + classId, JSON.stringify(action));
  } catch {
    const text = "This browser will not store the actions, so they last until the page is closed.";
    showToast({ text, tone: "warning" });
  }
}

export const canSpeak = "speechSynthesis" in globalThis;

/** Cuts off what is being said, so that speech never lags behind the picture. */
export function speak(text: string): void {
  if (!canSpeak) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance(text));
}
