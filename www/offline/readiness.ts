import { signal } from "@preact/signals";

export interface Readiness {
  state: "unknown" | "unavailable" | "preparing" | "incomplete" | "ready";
  /** What should have been stored and is not, in plain words. */
  lacking?: string[];
  hasSharp?: boolean;
}

/** Whether Whisker would work without a network. */
export const readiness = signal<Readiness>({ state: "unknown" });
