import { signal } from "@preact/signals";

/** Whether the browser has promised not to clear projects by itself. */
export const persistent = signal(false);

let asked = false;

/** Firefox shows a prompt, so this waits until there is something to keep. */
export function askToPersist(): void {
  if (asked) return;
  asked = true;
  // Plain-http pages have no `navigator.storage`.
  navigator.storage?.persist().then(
    (granted) => {
      persistent.value = granted;
    },
    () => {},
  );
}

export async function checkPersistence(): Promise<void> {
  persistent.value = (await navigator.storage?.persisted().catch(() => false)) ?? false;
}
