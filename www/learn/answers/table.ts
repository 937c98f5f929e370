// Every answer as a CSV file.
import { toCsv } from "../../../library/text/csv.ts";
import { download } from "../../ui/download.ts";
import { modelsInUse, verdictOn } from "./models.ts";
import { inTurn, readAll } from "./reading.ts";
import { cancelled, type Entry, entries, type Scored } from "./store.ts";

const HEADER = ["file", "features", "model", "label", "probability", "problem"];
const CANCELLED = { problem: "Not read, because the batch was cancelled." };

function rowsOf({ path, outcome }: Entry): Scored["rows"] {
  if ("rows" in outcome) return outcome.rows;
  if ("problem" in outcome) return [[path, "", "", "", "", outcome.problem]];
  return outcome.inputs.flatMap((input) => {
    const verdict = verdictOn(input);
    return verdict
      ? [[path, input.kind, verdict.source, verdict.label, verdict.probability, ""]]
      : [];
  });
}

export const scored = (entry: Entry): Scored => ({
  rows: rowsOf(entry),
  models: modelsInUse.peek(),
});

const outOfDate = () =>
  entries
    .peek()
    .filter(({ outcome }) => "rows" in outcome && outcome.models !== modelsInUse.peek());

/** Photos that are not on show keep no features, so a change of model means reading them again. */
export function downloadAnswers(): Promise<void> {
  return inTurn(async (signal) => {
    for (let stale = outOfDate(); stale.length; stale = outOfDate()) {
      await readAll(stale, signal, {
        onOutcome(entry, outcome) {
          entry.outcome = scored({ ...entry, outcome });
        },
      });
      if (signal.aborted) return;
    }
    const unread = cancelled.peek().map((asked) => ({ ...asked, outcome: CANCELLED }));
    const files = [...entries.peek(), ...unread].sort((a, b) => b.key - a.key);
    download("answers.csv", toCsv([HEADER, ...files.flatMap(rowsOf)]));
  });
}
