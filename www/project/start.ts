// Opens the last project, and from then on saves whatever is open as it changes.

import { computed, effect, signal, untracked } from "@preact/signals";
import { whileBusy } from "../status.ts";
import { showToast } from "../ui/toast.ts";
import { cacheRevision } from "./feature-cache.ts";
import { featureProgress } from "./features.ts";
import { importing, importProgress } from "./import/state.ts";
import { fetchProject, inTurn, show } from "./projects.ts";
import { saver, saverOf, unsavedSavers } from "./savers.ts";
import { catalogue, recordOf, refreshCatalogue } from "./storage/catalogue.ts";
import { checkPersistence } from "./storage/persistence.ts";
import { problemOf } from "./storage/saver.ts";
import { lastOpened, onChangeElsewhere, setLastOpened, tabNote } from "./storage/tabs.ts";
import { project } from "./store.ts";
import { eraseExpired } from "./trash.ts";

export const loading = signal(true);

async function openLastProject(): Promise<void> {
  await refreshCatalogue().catch((error) => {
    saver.peek().problem.value = problemOf(error);
  });
  const stored = catalogue.peek().flatMap(({ id, deletedAt }) => (deletedAt ? [] : [id]));
  const last = lastOpened().find((id) => stored.includes(id)) ?? stored[0];
  if (last) show(await fetchProject(last));
  else setLastOpened(project.peek().id);
}

const streaming = computed(() => importing.value || featureProgress.value !== undefined);

function saveEachChange(): void {
  effect(() => {
    void cacheRevision.value;
    const current = saver.value;
    current.latest.value = project.value;
    // After a failure, trying again for each batch would write the same photos over and over.
    if (!(streaming.value && current.problem.peek())) untracked(() => current.save());
  });
}

function followOtherTabs(): void {
  onChangeElsewhere((id) =>
    whileBusy(async () => {
      await refreshCatalogue();
      saverOf(id)?.compareWith(recordOf(id));
      // If storage cannot be read, the next save finds out what has changed.
    }).catch(() => {}),
  );
  addEventListener("focus", () => setLastOpened(project.peek().id));
}

/** iOS never asks before a page is left, so the next page in this tab also says what was lost. */
function guardAgainstLeaving(): void {
  const unsaved = computed(() => unsavedSavers.value.filter((each) => !each.deletedAt.value));
  addEventListener("beforeunload", (event) => {
    if (importing.peek() || unsaved.peek().length > 0) event.preventDefault();
  });
  const loss = computed(() => {
    const failed = unsaved.value.find((each) => each.problem.value)?.latest.value;
    if (failed)
      return `The page was closed before the last changes to “${failed.name}” were saved.`;
    if (!importProgress.value) return undefined;
    return `The page was closed during an import into “${project.value.name}”. Add the same files again to bring in the rest.`;
  });
  const note = tabNote("loss");
  const text = note.get();
  if (text) showToast({ text, tone: "warning", testId: "cut-short" });
  effect(() => note.set(loss.value));
}

let hasStarted = false;

/** Teach and Use both call this, and the first call counts. */
export function startProjects(): void {
  if (hasStarted) return;
  hasStarted = true;
  void checkPersistence();
  void inTurn("Your last project did not open.", async () => {
    await openLastProject().finally(() => {
      loading.value = false;
    });
    // What cannot be erased now is tried again at the next start.
    await eraseExpired().catch(() => {});
  });
  saveEachChange();
  followOtherTabs();
  guardAgainstLeaving();
}
