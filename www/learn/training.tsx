import { count, fixed } from "../../library/text/format.ts";
import { BatchProgress, WeightsProgress } from "../photos/progress.tsx";
import "./training.css";
import { Legend } from "../ui/legend.tsx";
import { Notice } from "../ui/notice.tsx";
import { Plot } from "../ui/plot.tsx";
import { Accuracies, percent } from "./accuracy.tsx";
import { Controls } from "./controls.tsx";
import { costLines } from "./cost-lines.ts";
import { SetProgress } from "./data-source.tsx";
import { settings } from "./experiment.ts";
import { Export } from "./export.tsx";
import { fieldProblem } from "./fields.ts";
import { CostTable, Mistakes } from "./results.tsx";
import { cancel, featureProgress, type Plan, type Run, run, running, runProblem } from "./run.ts";
import { FEATURE_NAMES, type LessonData } from "./types.ts";

const sourceOf = ({ features }: Plan) => FEATURE_NAMES[features].toLowerCase();

function Position({ iteration, plan }: Run) {
  return (
    <span class="fine tabular" data-testid="iteration" data-value={iteration}>
      Iteration {count(iteration)}, rate {plan.rate}, {sourceOf(plan)}
    </span>
  );
}

function summary({ iteration, plan, evaluation }: Run): string {
  return `After ${count(iteration)} iterations at rate ${plan.rate} on ${sourceOf(plan)}, the cost is ${fixed(evaluation.train.cost, 3)}. It is right on ${percent(evaluation.trainAccuracy)} of the training photos and ${percent(evaluation.testAccuracy)} of the test photos.`;
}

/** What the empty plot is waiting for. */
function Hint() {
  if (fieldProblem.value)
    return (
      <p class="waiting" role="alert" data-testid="run-problem">
        {fieldProblem.value}
      </p>
    );
  if (!running.value)
    return (
      <p>
        Press <b>Train</b> and watch the cost fall.
      </p>
    );
  const progress = featureProgress.value;
  return (
    <div class="stack waiting">
      <SetProgress />
      <WeightsProgress />
      {progress ? (
        <BatchProgress label="Computing features" progress={progress} onCancel={cancel} />
      ) : (
        <p class="fine">Training starts in a moment.</p>
      )}
    </div>
  );
}

function CostPlot({ current }: { current: Run | undefined }) {
  const lines = costLines(current?.history);
  const planned = current?.plan.iterations ?? settings.iterations.value;
  return (
    <figure class="cost-plot">
      <figcaption class="row spread">
        <Legend lines={lines} />
        {current ? <Position {...current} /> : <span class="fine">Not trained yet</span>}
      </figcaption>
      <Plot
        description={current ? `Cost by iteration. ${summary(current)}` : "An empty cost plot."}
        lines={lines}
        xRange={[0, Math.max(planned, current?.iteration ?? 0)]}
        xLabel="Iteration"
      />
      <p class="fine">Cost is how wrong it is. A pale band means it swings from step to step.</p>
      {!current && (
        <div class="plot-hint">
          <Hint />
        </div>
      )}
    </figure>
  );
}

export function Training({ data }: { data: LessonData | undefined }) {
  const current = run.value;
  return (
    <section class="card stack training" aria-labelledby="training-title">
      <h2 id="training-title">Train it</h2>
      <Controls />
      {runProblem.value && (
        <Notice tone="error" testId="run-problem">
          {runProblem.value}
        </Notice>
      )}
      <CostPlot current={current} />
      <Accuracies evaluation={current?.evaluation} data={data} />
      <p class="visually-hidden" role="status">
        {current && !running.value && summary(current)}
      </p>
      {current && data && <Mistakes run={current} data={data} />}
      {current && <CostTable run={current} />}
      {current && data && <Export run={current} data={data} />}
    </section>
  );
}
