// What a tab knows about itself and its neighbours. Where storage is blocked all of this throws,
// and none of it is needed.

function unlessBlocked<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const channel = unlessBlocked(() => new BroadcastChannel("whisker-projects"));

/** Tells other tabs that a project was changed, deleted or restored. */
export const announceChange = (projectId: string): void => channel?.postMessage(projectId);

export const onChangeElsewhere = (listener: (projectId: string) => void): void =>
  channel?.addEventListener("message", ({ data }) => listener(data));

function note(storage: () => Storage, name: string) {
  const key = `whisker-${name}`;
  return {
    get: (): string | undefined => unlessBlocked(() => storage().getItem(key)) ?? undefined,
    set(text: string | undefined): void {
      unlessBlocked(() =>
        text === undefined ? storage().removeItem(key) : storage().setItem(key, text),
      );
    },
  };
}

/** A text that is written at once, and outlasts a reload of this tab. */
export const tabNote = (name: string) => note(() => sessionStorage, name);

// Two tabs each come back to their own project after a reload. A new tab has only the browser's.
const opened = [tabNote("project"), note(() => localStorage, "project")];

/** The ids of the project that was last open in this tab, and in any tab. */
export const lastOpened = (): string[] => opened.flatMap((each) => each.get() ?? []);

export function setLastOpened(id: string): void {
  for (const each of opened) each.set(id);
}
