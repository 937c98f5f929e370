import { useSignal } from "@preact/signals";
import { chance, count, counted, fixed } from "../../library/text/format.ts";
import { downloadHistory } from "./cost-lines.ts";
import { classOf } from "./data.ts";
import { choosePhoto, chosenPhoto } from "./experiment.ts";
import type { Run } from "./run.ts";
import { SetPhoto } from "./set-photo.tsx";
import type { LessonData } from "./types.ts";

const COST_INTERVAL = 100;
const MISTAKES_AT_ONCE = 48;

/** On a phone the details start closed, so that the place to try a photo stays near. */
const hasRoom = matchMedia("(min-width: 50rem)").matches;

export function Mistakes({ run, data }: { run: Run; data: LessonData }) {
  const { mistakes, probabilities } = run.evaluation.test;
  const shown = useSignal(MISTAKES_AT_ONCE);
  const { split, index: chosen } = chosenPhoto.value;
  const isChosen = (index: number) => split === "test" && index === chosen;
  return (
    <details open={hasRoom}>
      <summary>
        {mistakes.length
          ? `The ${counted(mistakes.length, "test photo")} it got wrong`
          : "It got every test photo right"}
      </summary>
      <ul class="thumbnails mistakes">
        {mistakes.slice(0, shown.value).map((index) => (
          <li key={index}>
            <button
              type="button"
              class="thumbnail"
              aria-pressed={isChosen(index)}
              data-testid="mistake"
              data-index={index}
              onClick={() => choosePhoto("test", index)}
            >
              <SetPhoto data={data} split="test" index={index} />
              <span>
                {chance(probabilities[index] ?? 0)} {data.classes[1]}
              </span>
            </button>
          </li>
        ))}
      </ul>
      <p class="fine" aria-live="polite" data-testid="mistake-note">
        {mistakes.some(isChosen) &&
          `Test photo ${chosen} is labelled “${classOf(data, "test", chosen)}”. Ideas 1, 2, 3 and 7, below, now show it.`}
      </p>
      {mistakes.length > shown.value && (
        <button type="button" class="small" onClick={() => (shown.value += MISTAKES_AT_ONCE)}>
          Show more
        </button>
      )}
    </details>
  );
}

export function CostTable({ run }: { run: Run }) {
  return (
    <details open={hasRoom}>
      <summary>The cost at every 100th iteration</summary>
      <dl class="costs">
        {run.costs.map((cost, row) => (
          <div key={row} data-testid="cost" data-iteration={row * COST_INTERVAL} data-value={cost}>
            <dt>{count(row * COST_INTERVAL)}</dt>
            <dd>{fixed(cost, 6)}</dd>
          </div>
        ))}
      </dl>
      <button
        type="button"
        class="small"
        data-testid="export-costs"
        onClick={() => downloadHistory(run.history)}
      >
        Download every iteration (CSV)
      </button>
    </details>
  );
}
