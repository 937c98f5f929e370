import { coverageInWords } from "../../../library/training/coverage.ts";
import { setWantedAccuracy, wantedAccuracy } from "../../project/store.ts";
import { model, previous } from "./state.ts";

const PERCENTS = [80, 90, 95, 98, 99];

/** Lets the user trade answers for accuracy: below a threshold the model says "not sure". */
export function WantedAccuracy() {
  if (!previous.value?.report.crossValidated.accuracy) return null;
  const { coverage } = previous.value.report;
  return (
    <div class="field">
      <label class="field">
        <span>How often its answers must be right</span>
        <select
          data-testid="wanted-accuracy"
          value={Math.round(100 * (wantedAccuracy.value ?? 0))}
          onChange={({ currentTarget }) =>
            setWantedAccuracy(Number(currentTarget.value) / 100 || undefined)
          }
        >
          <option value={0}>Answer unless it is torn</option>
          {PERCENTS.map((percent) => (
            <option key={percent} value={percent}>
              {percent}% right, else “not sure”
            </option>
          ))}
        </select>
      </label>
      <p
        class="fine"
        aria-busy={!model.value}
        data-testid="coverage"
        data-threshold={coverage.threshold}
        data-answered={coverage.answered}
      >
        {coverageInWords(coverage)}
      </p>
    </div>
  );
}
