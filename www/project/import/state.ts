import { computed, signal } from "@preact/signals";
import type { Plan, Skipped } from "../../../library/import/plan.ts";
import type { Progress } from "../../../library/photos/types.ts";
import { whileBusy } from "../../status.ts";
import { onClose } from "../store.ts";

export interface Report {
  added: number;
  heldOut: number;
  /** How many of those added went to the pile. */
  unlabelled: number;
  classIds: Set<string>;
  duplicates: Skipped[];
  skipped: Skipped[];
  systemFiles: number;
  tableProblems: Skipped[];
  notes: string[];
  /** Set when a table was added alone: how many of the project's photos it changed. */
  labelled?: number;
  /** Whole files or drops that were turned down. */
  refused: Skipped[];
  stopped: boolean;
  /** The name of the project that was opened, if the file was one. */
  opened?: string;
}

export const newReport = (): Report => ({
  added: 0,
  heldOut: 0,
  unlabelled: 0,
  classIds: new Set(),
  duplicates: [],
  skipped: [],
  systemFiles: 0,
  tableProblems: [],
  notes: [],
  refused: [],
  stopped: false,
});

/** Adds what was found out before any photo was read. */
export function noteFindings(report: Report, plan: Plan): void {
  report.skipped = report.skipped.concat(plan.skipped);
  report.tableProblems = report.tableProblems.concat(plan.tableProblems);
  report.notes = report.notes.concat(plan.notes);
  report.systemFiles += plan.systemFiles;
}

export const importReport = signal<Report | undefined>();
export const importProgress = signal<{ label: string; progress?: Progress } | undefined>();

/** Files that can be read in more than one way. Nothing of them is added before the answer. */
export interface Question {
  text: string;
  readings: Plan[];
  /** With no reading, the import is cancelled. */
  answer(reading?: Plan): void;
}

export const questions = signal<readonly Question[]>([]);

onClose(() => {
  importReport.value = undefined;
  questions.value = [];
});

const arrivals = signal(0);

/** True while photos are arriving in batches. Features and training wait for the last. */
export const importing = computed(() => arrivals.value > 0);

export function whileImporting<T>(work: () => Promise<T>): Promise<T> {
  return whileBusy(async () => {
    arrivals.value = arrivals.peek() + 1;
    try {
      return await work();
    } finally {
      arrivals.value--;
    }
  });
}
