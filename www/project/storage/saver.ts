import { computed, signal } from "@preact/signals";
import { deferred } from "../../../library/compat.ts";
import { messageOf } from "../../../library/text/format.ts";
import { whileBusy } from "../../status.ts";
import { applyPatch, removing } from "../contents.ts";
import type { Project } from "../store.ts";
import { Blocked, PATIENCE_MS, type ProjectRecord, Stalled } from "./database.ts";
import { askToPersist } from "./persistence.ts";
import { announceChange } from "./tabs.ts";
import { Conflict, conflictWith, type Saved, writeProject } from "./write.ts";

export interface SaveProblem {
  cause: "full" | "blocked" | "stalled" | "conflict" | "deleted" | "outdated" | "other";
  detail?: string;
}

const CAUSES: Record<string, SaveProblem["cause"]> = {
  QuotaExceededError: "full",
  VersionError: "outdated",
};

export function problemOf(error: unknown): SaveProblem {
  if (error instanceof Conflict) return { cause: error.kind };
  if (error instanceof Blocked) return { cause: "blocked" };
  if (error instanceof Stalled) return { cause: "stalled" };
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
  /** When the user deleted the project, if it had changes that exist only in this tab. */
  readonly deletedAt = signal<number | undefined>();
  #writes = Promise.resolve();
  #queued = false;
  /** Resolves when the write under way has taken too long to wait for. */
  #stall = deferred();

  constructor(project: Project, saved: Saved) {
    this.latest = signal(project);
    this.saved = signal(saved);
  }

  get id(): string {
    return this.latest.peek().id;
  }

  /** Resolves once the latest state is on disk, or `problem` says why not. */
  save(): Promise<void> {
    if (this.#queued) return this.settled();
    this.#queued = true;
    this.#writes = this.#writes.then(() => this.#write());
    return whileBusy(() => this.settled());
  }

  /** Resolves once no write is under way, or one has stalled. */
  settled(): Promise<void> {
    return Promise.race([this.#writes, this.#stall.promise]);
  }

  /** Stops or resumes saving, according to what another tab has done with the stored project. */
  compareWith(record: ProjectRecord | undefined): void {
    const cause = conflictWith(record, this.saved.peek());
    if (cause) this.problem.value = { cause };
    else if (this.#isCutOff) {
      this.problem.value = undefined;
      void this.save();
    }
  }

  get #isCutOff(): boolean {
    const cause = this.problem.peek()?.cause;
    return cause === "conflict" || cause === "deleted";
  }

  async #write(): Promise<void> {
    this.#queued = false;
    if (this.#isCutOff) return;
    const whole = this.latest.peek();
    const before = this.saved.peek();
    const project = instalment(whole, before.project);
    try {
      const after = await this.#watched(writeProject(project, before));
      if (after === before) return;
      this.saved.value = after;
      if (!this.#isCutOff) this.problem.value = undefined;
      if (after.revision !== before.revision) announceChange(project.id);
      if (project.photos.size > 0) askToPersist();
      if (project !== whole) await this.#write();
    } catch (error) {
      this.problem.value = problemOf(error);
    }
  }

  /** A slow write is reported but not given up, since it may yet commit. */
  async #watched(write: Promise<Saved>): Promise<Saved> {
    const timer = setTimeout(() => {
      if (!this.#isCutOff) this.problem.value = { cause: "stalled" };
      this.#stall.resolve();
      const renew = () => (this.#stall = deferred());
      write.then(renew, renew);
    }, PATIENCE_MS);
    return write.finally(() => clearTimeout(timer));
  }
}
