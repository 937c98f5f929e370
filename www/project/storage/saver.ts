import { computed, signal } from "@preact/signals";
import { whileBusy } from "../../status.ts";
import { messageOf } from "../../ui/format.ts";
import type { Project } from "../store.ts";
import { askToPersist } from "./persistence.ts";
import { Conflict, type Saved, writeProject } from "./write.ts";

export interface SaveProblem {
  cause: "full" | "blocked" | "conflict" | "outdated" | "other";
  detail?: string;
}

const CAUSES: Record<string, SaveProblem["cause"]> = {
  QuotaExceededError: "full",
  SecurityError: "blocked",
  InvalidStateError: "blocked",
  VersionError: "outdated",
};

export function problemOf(error: unknown): SaveProblem {
  if (error instanceof Conflict) return { cause: "conflict" };
  const cause = error instanceof Error ? CAUSES[error.name] : undefined;
  return { cause: cause ?? "other", detail: messageOf(error) };
}

/** Carries the id of each project that a tab has changed or deleted. */
export const otherTabs = new BroadcastChannel("whisker-projects");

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
    const before = this.saved.peek();
    try {
      const after = await writeProject(this.latest.peek(), before);
      if (after === before) return;
      this.saved.value = after;
      if (this.problem.peek()?.cause !== "conflict") this.problem.value = undefined;
      if (after.revision !== before.revision) otherTabs.postMessage(after.project?.id);
      if (after.project?.photos.size) askToPersist();
    } catch (error) {
      this.problem.value = problemOf(error);
    }
  }
}
