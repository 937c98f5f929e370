import { computed, signal } from "@preact/signals";
import { messageOf } from "../../../library/text/format.ts";
import { whileBusy } from "../../status.ts";
import { applyPatch, removing } from "../contents.ts";
import type { Project } from "../store.ts";
import { Blocked } from "./database.ts";
import { askToPersist } from "./persistence.ts";
import { announceChange } from "./tabs.ts";
import { Conflict, type Saved, writeProject } from "./write.ts";

export interface SaveProblem {
  cause: "full" | "blocked" | "conflict" | "outdated" | "other";
  detail?: string;
}

const CAUSES: Record<string, SaveProblem["cause"]> = {
  QuotaExceededError: "full",
  VersionError: "outdated",
};

export function problemOf(error: unknown): SaveProblem {
  if (error instanceof Conflict) return { cause: "conflict" };
  if (error instanceof Blocked) return { cause: "blocked" };
  const cause = error instanceof Error ? CAUSES[error.name] : undefined;
  return { cause: cause ?? "other", detail: messageOf(error) };
}

/** Chromium opens a file for every Blob of a transaction at once, and runs out of them. */
const NEW_PHOTOS_AT_ONCE = 250;

/** The project, less those of its new photos that must wait for a later transaction. */
function instalment(project: Project, stored?: Project): Project {
  const fresh = [...project.photos.keys()].filter((id) => !stored?.photos.has(id));
  if (fresh.length <= NEW_PHOTOS_AT_ONCE) return project;
  const photos = removing(fresh.slice(NEW_PHOTOS_AT_ONCE));
  return { ...project, ...applyPatch(project, { photos }) };
}

/** Keeps one project on disk: one write at a time, and the newest state wins. */
export class Saver {
  readonly latest;
  readonly saved;
  readonly problem = signal<SaveProblem | undefined>();
  readonly unsaved = computed((): boolean => this.latest.value !== this.saved.value.project);
  #writes = Promise.resolve();
  #queued = false;

  constructor(project: Project, saved: Saved) {
    this.latest = signal(project);
    this.saved = signal(saved);
  }

  /** Resolves once the latest state is on disk, or `problem` says why not. */
  save(): Promise<void> {
    if (!this.#queued) {
      this.#queued = true;
      this.#writes = whileBusy(() => this.#writes.then(() => this.#write()));
    }
    return this.#writes;
  }

  /** Resolves once no write is under way. */
  settled(): Promise<void> {
    return this.#writes;
  }

  async #write(): Promise<void> {
    this.#queued = false;
    if (this.problem.peek()?.cause === "conflict") return;
    const whole = this.latest.peek();
    const before = this.saved.peek();
    const project = instalment(whole, before.project);
    try {
      const after = await writeProject(project, before);
      if (after === before) return;
      this.saved.value = after;
      if (this.problem.peek()?.cause !== "conflict") this.problem.value = undefined;
      if (after.revision !== before.revision) announceChange(project.id);
      if (project.photos.size > 0) askToPersist();
      if (project !== whole) await this.#write();
    } catch (error) {
      this.problem.value = problemOf(error);
    }
  }
}
