// What a tab knows about itself and its neighbours. Where storage is blocked all of this throws,
// and none of it is needed.

function unlessBlocked<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const OWN_PROJECT = "whisker-project";
const channel = unlessBlocked(() => new BroadcastChannel("whisker-projects"));

/** Tells other tabs that a project was changed or deleted. */
export const announceChange = (projectId: string): void => channel?.postMessage(projectId);

export const onChangeElsewhere = (listener: (projectId: string) => void): void =>
  channel?.addEventListener("message", ({ data }) => listener(data));

/** So that two tabs on two projects each come back to their own after a reload. */
export const ownProject = () => unlessBlocked(() => sessionStorage.getItem(OWN_PROJECT));

export const setOwnProject = (id: string) =>
  unlessBlocked(() => sessionStorage.setItem(OWN_PROJECT, id));
