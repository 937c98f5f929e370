import type { Evaluation } from "../../pkg/whisker-trainer.js";
import "./accuracy.css";
import type { LessonData, SplitName } from "./types.ts";

const TITLES = {
  train: ["Photos it learnt from", "training set"],
  test: ["Photos it has never seen", "test set"],
} as const;

/** Two decimals at most, so that the reference run reads 99.04%, as it does in the course. */
export const percent = (value: number): string => `${Number(value.toFixed(2))}%`;

interface Props {
  evaluation: Evaluation | undefined;
  data: LessonData | undefined;
  /** Keeps a figure's test ids apart from those of the first screen. */
  idPrefix?: string;
}

function Accuracy({ split, evaluation, data, idPrefix = "" }: Props & { split: SplitName }) {
  const result = evaluation?.[split];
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

export function Accuracies(props: Props) {
  return (
    <div class="accuracies">
      <Accuracy split="train" {...props} />
      <Accuracy split="test" {...props} />
    </div>
  );
}
