import { signal } from "@preact/signals";
import { onClose } from "../../project/store.ts";

export type Pause = { cause: "stopped" | "save-data" } | { cause: "failed"; message: string };

/** Why `auto`'s further network is not being tried, though it might help. */
export const pause = signal<Pause | undefined>();

onClose(() => {
  pause.value = undefined;
});
