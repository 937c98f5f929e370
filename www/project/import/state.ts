import { computed, signal } from "@preact/signals";
import type { Skipped } from "../../../library/import/plan.ts";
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
  refused: [],
  stopped: false,
});

export const importReport = signal<Report | undefined>();
export const importProgress = signal<{ label: string; progress?: Progress } | undefined>();

/** Classes whose names could not be read, by id, each with what the name might say. */
export const unnamedClasses = signal<ReadonlyMap<string, string[]>>(new Map());

onClose(() => {
  importReport.value = undefined;
  unnamedClasses.value = new Map();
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
