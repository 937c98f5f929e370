import { useSignal } from "@preact/signals";
import type { SetEvaluation } from "../../pkg/whisker.js";
import { count, counted, fixed, percent } from "../ui/format.ts";
import { downloadHistory } from "./cost-lines.ts";
import { choosePhoto } from "./experiment.ts";
import type { Run } from "./run.ts";
import { SetPhoto } from "./set-photo.tsx";
import type { LessonData, SplitName } from "./types.ts";

const COST_INTERVAL = 100;
const MISTAKES_AT_ONCE = 48;

/** On a phone the details start closed, so that the place to try a photo stays near. */
const hasRoom = matchMedia("(min-width: 50rem)").matches;

const TITLES = {
  train: ["Photos it learnt from", "training set"],
  test: ["Photos it has never seen", "test set"],
} as const;

interface AccuracyProps {
  split: SplitName;
  result: SetEvaluation | undefined;
  data: LessonData | undefined;
  /** Keeps a figure's test ids apart from those of the first screen. */
  idPrefix?: string;
}

export function Accuracy({ split, result, data, idPrefix = "" }: AccuracyProps) {
  const [plain, term] = TITLES[split];
  return (
    <div class={`accuracy ${split}`}>
      <h3>
        {plain} <span class="fine">({term})</span>
      </h3>
      {result ? (
        <p class="figure" data-testid={`${idPrefix}${split}-accuracy`} data-value={result.accuracy}>
          {percent(result.accuracy)} <span class="fine">right</span>
        </p>
      ) : (
        <p class="figure muted">–</p>
      )}
      <div class="meter" aria-hidden="true">
        <div style={{ width: `${result?.accuracy ?? 0}%` }} />
        {result && <i style={{ left: `${result.baseline.accuracy}%` }} />}
      </div>
      <p
        class="fine"
        data-testid={`${idPrefix}${split}-baseline`}
        data-value={result?.baseline.accuracy}
      >
        {result
          ? `Always “${data?.classes[result.baseline.label]}” would get ${percent(result.baseline.accuracy)}.`
          : "Train it to find out."}
      </p>
    </div>
  );
}

export function Mistakes({ run, data }: { run: Run; data: LessonData }) {
  const { mistakes, probabilities } = run.evaluation.test;
  const shown = useSignal(MISTAKES_AT_ONCE);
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
              data-testid="mistake"
              data-index={index}
              onClick={() => choosePhoto("test", index)}
            >
              <SetPhoto data={data} split="test" index={index} />
              <span>
                {Math.round(100 * (probabilities[index] ?? 0))}% {data.classes[1]}
              </span>
            </button>
          </li>
        ))}
      </ul>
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
