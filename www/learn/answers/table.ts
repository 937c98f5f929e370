// Every answer as a CSV file.
import { toCsv } from "../../../library/text/csv.ts";
import { download } from "../../ui/download.ts";
import { modelsInUse, verdictOn } from "./models.ts";
import { inTurn, readAll } from "./reading.ts";
import { entries, inOrder, type Outcome, overflow, type Unshown } from "./store.ts";

const HEADER = ["file", "features", "model", "label", "probability", "problem"];

function rowsOf(path: string, outcome: Outcome): Unshown["rows"] {
  if ("problem" in outcome) return [[path, "", "", "", "", outcome.problem]];
  return outcome.inputs.map((input) => {
    const { source, label, probability } = verdictOn(input);
    return [path, input.kind, source, label, probability, ""];
  });
}

export const scored = (path: string, outcome: Outcome) => ({
  rows: rowsOf(path, outcome),
  models: modelsInUse.value,
});

const outOfDate = () => overflow.value.filter(({ models }) => models !== modelsInUse.value);

/** Photos that are not on show keep no features, so a change of model means reading them again. */
export function downloadAnswers(): Promise<void> {
  return inTurn(async (signal) => {
    for (let stale = outOfDate(); stale.length; stale = outOfDate()) {
      await readAll(stale, signal, {
        onOutcome: (photo, outcome) => Object.assign(photo, scored(photo.path, outcome)),
      });
      if (signal.aborted) return;
    }
    const shown = entries.value.flatMap((entry) => rowsOf(entry.path, entry));
    const unshown = inOrder(overflow.value).flatMap(({ rows }) => rows);
    download("answers.csv", toCsv([HEADER, ...shown, ...unshown]));
  });
}
