import { effect, signal } from "@preact/signals";
import { messageOf } from "../../../library/text/format.ts";
import { projectId } from "../../project/store.ts";
import { answering } from "../model/state.ts";

/** Why the pile is not being mapped or guessed. Clearing it tries again. */
export const trouble = signal<string | undefined>();

export function noteTrouble(error: unknown): void {
  trouble.value = messageOf(error);
}

effect(() => {
  // A model that has now been made may mean that the cause is gone.
  void [answering.value, projectId.value];
  trouble.value = undefined;
});
