import { toCsv } from "../../ui/csv.ts";
import { verdictOn } from "./models.ts";
import { type Entry, entries, overflow } from "./store.ts";

const HEADER = ["file", "features", "model", "label", "probability", "problem"];

export function rowsOf(entry: Entry): (string | number)[][] {
  if ("problem" in entry) return [[entry.path, "", "", "", "", entry.problem]];
  return entry.inputs.map((input) => {
    const { source, label, probability } = verdictOn(input);
    return [entry.path, input.kind, source, label, probability, ""];
  });
}

export const allAnswers = (): Blob =>
  toCsv([HEADER, ...entries.value.flatMap(rowsOf), ...overflow.value.rows]);
