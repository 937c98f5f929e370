import { count, fixed } from "../../../library/text/format.ts";
import { Legend } from "../../ui/legend.tsx";
import { Plot } from "../../ui/plot.tsx";
import { Accuracies, percent } from "../accuracy.tsx";
import { costLines, downloadHistory } from "../cost-lines.ts";
import { settings } from "../experiment.ts";
import { DEFAULTS, IDEA_ITERATIONS, MAX_L2 } from "../link.ts";
import type { LessonData } from "../types.ts";
import { following } from "./ask.ts";
import { Formula, fraction } from "./formula.tsx";
import { type FigureProps, Idea, Slider } from "./parts.tsx";

/** The slider is logarithmic from here up, and its first notch is 0. */
const LEAST_L2_EXPONENT = -1;

const trainCount = ({ train }: LessonData) =>
  Math.min(settings.photos.value || Number.POSITIVE_INFINITY, train.labels.length);

const plan = (data: LessonData) => ({
  learningRate: DEFAULTS.rate,
  iterations: IDEA_ITERATIONS,
  l2: settings.l2.value,
  trainCount: trainCount(data),
});

const wholeRun = following((data) => {
  const chosen = { ...plan(data), history: true };
  return (lab) => lab.retrain(chosen);
});

const stopped = following((data) => {
  const [chosen, stop] = [plan(data), settings.stop.value];
  return (lab) => lab.stopAt(chosen, stop);
});

function Curves() {
  const [history, at] = [wholeRun.value?.history, stopped.value];
  if (!history || !at) return <div class="skeleton" />;
  const [lines, best] = [costLines(history), history.bestStop ?? 0];
  // The first swings can be far taller than what this figure is about.
  const settled = lines.flatMap(({ values }) => Array.from(values).slice(IDEA_ITERATIONS / 10));
  return (
    <>
      <div class="row spread">
        <Legend lines={lines} />
        <div class="row">
          <button
            type="button"
            class="small"
            data-testid="best-stop"
            data-iteration={best}
            onClick={() => (settings.stop.value = best)}
          >
            Stop at the lowest test cost
          </button>
          <button
            type="button"
            class="small"
            aria-label="Download these costs as CSV"
            onClick={() => downloadHistory(history)}
          >
            CSV
          </button>
        </div>
      </div>
      <Plot
        description={`Training and test cost by iteration. The test cost is lowest at iteration ${best}, where it is ${fixed(history.test[best] ?? 0, 3)}, and ends at ${fixed(history.test.at(-1) ?? 0, 3)}.`}
        lines={lines}
        xRange={[0, IDEA_ITERATIONS]}
        yRange={[0, 1.25 * Math.max(0.8, ...settled)]}
        xLabel="Iteration"
        marks={[
          { x: best, label: `Test cost is lowest at iteration ${count(best)}`, colour: "--good" },
          { x: at.iteration, label: `Stopped at ${count(at.iteration)}`, colour: "--text" },
        ]}
        onPoint={(iteration) => (settings.stop.value = Math.round(iteration))}
      />
    </>
  );
}

/** A change of this many points in one step is a swing, not progress. */
const SWING = 10;

/** Explains the numbers that look too good or too bad to be true. */
function remarkOn(at: NonNullable<typeof stopped.value>, { classes }: LessonData) {
  const [now, next] = [at.evaluation.testAccuracy, at.nextAccuracy];
  const untrained = `At iteration 0 the model has learnt nothing: it gives every photo 0.5, which counts as “${classes[0]}”.`;
  if (wholeRun.value?.history.bestStop === 0)
    return `Here the test cost never falls below where it starts, so there is no good place to stop. ${untrained} A coin toss costs less than this run’s sure mistakes.`;
  if (at.iteration === 0) return untrained;
  if (Math.abs(next - now) < SWING) return undefined;
  return `One step later the test score is ${percent(next)}, not ${percent(now)}. Here each step still overshoots, so the model swings between saying “${classes[1]}” too often and too seldom. A swing toward the commoner class of the test photos scores well by luck, not because the model is better.`;
}

function Stopped({ data }: FigureProps) {
  const at = stopped.value;
  if (!at) return null;
  const remark = remarkOn(at, data);
  return (
    <div
      class="stack"
      data-testid="stopped"
      data-iteration={at.iteration}
      data-train-cost={at.evaluation.train.cost}
      data-test-cost={at.evaluation.test.cost}
    >
      <Accuracies evaluation={at.evaluation} data={data} idPrefix="stopped-" />
      {remark && (
        <p class="notice" data-testid="stop-remark">
          {remark}
        </p>
      )}
    </div>
  );
}

function Sliders({ data }: FigureProps) {
  const { stop, l2, photos } = settings;
  const all = data.train.labels.length;
  return (
    <div class="sliders">
      <Slider
        label="Stop at iteration"
        shown={count(stop.value)}
        value={stop.value}
        range={[0, IDEA_ITERATIONS]}
        testId="stop-slider"
        onInput={(to) => (stop.value = to)}
      />
      <Slider
        label="L2 strength, λ"
        shown={String(l2.value)}
        value={Math.max(LEAST_L2_EXPONENT, Math.log10(l2.value))}
        range={[LEAST_L2_EXPONENT, Math.log10(MAX_L2)]}
        step={0.05}
        testId="l2-slider"
        onInput={(to) =>
          (l2.value = to > LEAST_L2_EXPONENT ? Number((10 ** to).toPrecision(2)) : 0)
        }
      />
      <Slider
        label="Training photos"
        shown={count(trainCount(data))}
        value={trainCount(data)}
        range={[1, all]}
        testId="photos-slider"
        onInput={(to) => (photos.value = to === all ? 0 : to)}
      />
    </div>
  );
}

export function OverfittingIdea({ data }: FigureProps) {
  const [height, width, channels] = data.shape;
  const text = (
    <>
      <p>
        With {count(height * width * channels)} weights and {count(data.train.labels.length)}{" "}
        photos, the model can simply memorise. The training cost keeps falling, while the cost on
        photos it has never seen stops following. That gap is overfitting.
      </p>
      <p>
        Try three remedies: stop early, change the number of photos, or pull every weight toward
        zero at each step (L2). The pull leaves b alone.
      </p>
      <Formula
        parts={["w ← w − α (", fraction("∂ J", "∂ w"), "+", fraction("λ", "m"), "w )"]}
        file="regression/tuned/mod.rs"
        rust="apply"
        numpy="descend_with_l2"
      />
      <p>
        A stop chosen by looking at the test photos flatters the test score, so real projects keep a
        third set for that. The best remedy here is a better x: train on fast features at the top of
        the page.
      </p>
    </>
  );
  return (
    <Idea number={6} title="Overfitting" text={text}>
      <Curves />
      <Sliders data={data} />
      <Stopped data={data} />
    </Idea>
  );
}
