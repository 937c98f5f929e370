import { BatchProgress, WeightsProgress } from "../photos/progress.tsx";
import { count, fixed, percent } from "../ui/format.ts";
import { Notice } from "../ui/notice.tsx";
import { Legend, Plot } from "../ui/plot.tsx";
import { Controls } from "./controls.tsx";
import { costLines } from "./cost-lines.ts";
import { settings } from "./experiment.ts";
import { Export } from "./export.tsx";
import { Accuracy, CostTable, Mistakes } from "./results.tsx";
import { featureProgress, type Run, reset, run, running, runProblem } from "./run.ts";
import type { LessonData } from "./types.ts";

function summary({ iteration, plan, evaluation }: Run): string {
  const source = plan.features === "fast" ? "fast features" : "raw pixels";
  return `After ${count(iteration)} iterations at rate ${plan.rate} on ${source}, the cost is ${fixed(evaluation.train.cost, 3)}. It is right on ${percent(evaluation.trainAccuracy)} of the training photos and ${percent(evaluation.testAccuracy)} of the test photos.`;
}

function CostPlot({ current }: { current: Run | undefined }) {
  const lines = costLines(current?.history);
  const planned = current?.plan.iterations ?? settings.iterations.value;
  return (
    <figure class="cost-plot">
      <figcaption class="row spread">
        <Legend lines={lines} />
        <span class="fine">Lower is better. Pale bands are step-to-step swings.</span>
      </figcaption>
      <Plot
        description={current ? `Cost by iteration. ${summary(current)}` : "An empty cost plot."}
        lines={lines}
        xRange={[0, Math.max(planned, current?.iteration ?? 0)]}
        xLabel="Iteration"
      />
      {!current && (
        <div class="plot-hint">
          {featureProgress.value ? (
            <BatchProgress
              label="Computing features"
              progress={featureProgress.value}
              onCancel={reset}
            />
          ) : (
            <p>
              Press <b>Train</b> and watch its cost, how wrong it is, fall.
            </p>
          )}
          {featureProgress.value && <WeightsProgress />}
        </div>
      )}
    </figure>
  );
}

export function Training({ data }: { data: LessonData | undefined }) {
  const current = run.value;
  return (
    <section class="card stack training" aria-labelledby="training-title">
      <div class="row spread">
        <h2 id="training-title">Train it</h2>
        {current && (
          <p class="fine tabular" data-testid="iteration" data-value={current.iteration}>
            Iteration {count(current.iteration)} of{" "}
            {count(Math.max(current.plan.iterations, current.iteration))}, at rate{" "}
            {current.plan.rate} on{" "}
            {current.plan.features === "fast" ? "fast features" : "raw pixels"}
          </p>
        )}
      </div>
      <Controls />
      {runProblem.value && (
        <Notice tone="error" testId="run-problem">
          {runProblem.value}
        </Notice>
      )}
      <CostPlot current={current} />
      <div class="accuracies">
        <Accuracy split="train" result={current?.evaluation.train} data={data} />
        <Accuracy split="test" result={current?.evaluation.test} data={data} />
      </div>
      <p class="visually-hidden" role="status">
        {current && !running.value && summary(current)}
      </p>
      {current && data && <Mistakes run={current} data={data} />}
      {current && <CostTable run={current} />}
      {current && data && <Export run={current} data={data} />}
    </section>
  );
}
