import { batch } from "@preact/signals";
import type { Remote } from "comlink";
import { count, fixed, percent } from "../../../library/text/format.ts";
import { Swatch } from "../../ui/legend.tsx";
import { type Line, Plot } from "../../ui/plot.tsx";
import { settings } from "../experiment.ts";
import { IDEA_ITERATIONS, MAX_PINS, type Pin, RATE_RANGE } from "../link.ts";
import { following } from "./ask.ts";
import { Formula, fraction } from "./formula.tsx";
import type { Lab } from "./lab.ts";
import { Idea, Slider } from "./parts.tsx";

const COURSE = { rates: [0.01, 0.001, 0.0001], iterations: 1500 };
const PIN_STYLES = [
  { colour: "--contrast" },
  { colour: "--text", dash: [6, 3] },
  { colour: "--good", dash: [2, 3] },
  { colour: "--muted" },
  { colour: "--contrast", dash: [6, 3] },
];

async function retrain(lab: Remote<Lab>, { rate, iterations }: Pin) {
  const { history, evaluation } = await lab.retrain({
    learningRate: rate,
    iterations,
    history: true,
    testHistory: false,
  });
  return { rate, iterations, costs: history.train, evaluation };
}

const onSlider = (): Pin => ({ rate: settings.slider.value, iterations: settings.length.value });

const live = following(() => {
  const pin = onSlider();
  return (lab) => retrain(lab, pin);
});

const pinned = following(() => {
  const pins = settings.pins.value;
  return (lab) => Promise.all(pins.map((pin) => retrain(lab, pin)));
});

function show(rate: number, iterations: number, pins = settings.pins.value): void {
  batch(() => {
    settings.slider.value = rate;
    settings.length.value = iterations;
    settings.pins.value = pins;
  });
}

const isSame = (a: Pin, b: Pin) => a.rate === b.rate && a.iterations === b.iterations;

function RateControls() {
  const [pins, current] = [settings.pins.value, onSlider()];
  const { rates, iterations } = COURSE;
  const canPin = pins.length < MAX_PINS && !pins.some((pin) => isSame(pin, current));
  return (
    <>
      <Slider
        label="Learning rate"
        shown={String(current.rate)}
        value={Math.log10(current.rate)}
        range={[Math.log10(RATE_RANGE[0]), Math.log10(RATE_RANGE[1])]}
        step={0.01}
        testId="rate-slider"
        onInput={(exponent) => show(Number((10 ** exponent).toPrecision(3)), IDEA_ITERATIONS)}
      />
      <div class="row">
        <button
          type="button"
          class="small"
          data-testid="pin"
          // A disabled button would drop the focus as it is pressed.
          aria-disabled={!canPin}
          onClick={() => (settings.pins.value = canPin ? [...pins, current] : pins)}
        >
          Pin this run
        </button>
        <button
          type="button"
          class="small"
          data-testid="course-rates"
          onClick={() =>
            show(
              0.01,
              iterations,
              rates.map((rate) => ({ rate, iterations })),
            )
          }
        >
          The course’s three rates
        </button>
        <button
          type="button"
          class="small"
          data-testid="huge-rate"
          onClick={() => show(0.5, IDEA_ITERATIONS)}
        >
          What 0.5 does
        </button>
      </div>
    </>
  );
}

/** A cost this high means answers that are sure and wrong: a coin toss costs 0.693. */
const WILD_COST = 5;

/** Explains a rate that is far too long and yet looks good in the table. */
function Remark({ runs }: { runs: Awaited<ReturnType<typeof retrain>>[] }) {
  const wild = runs.find(
    ({ costs, evaluation }) =>
      evaluation.train.cost < Math.LN2 && costs.some((cost) => cost > WILD_COST),
  );
  if (!wild) return null;
  const peak = wild.costs.reduce((a, b) => Math.max(a, b));
  return (
    <p class="notice" data-testid="rate-remark">
      Why does {wild.rate} end so well, if it is too long? Its cost swings as high as{" "}
      {fixed(peak, 0)}, until a jump happens to land on large weights that fit the training photos,
      and there the slope is nearly flat. Its answers are then very sure, the wrong ones too, so its
      test cost is {fixed(wild.evaluation.test.cost, 1)}, where a coin toss costs 0.7. Where it
      lands is luck: a slightly different rate gives other numbers.
    </p>
  );
}

function Runs() {
  const current = live.value;
  if (!current) return <div class="skeleton" />;
  const pins = (pinned.value ?? []).map((run, index) => ({
    ...run,
    pin: index,
    style: PIN_STYLES[index] ?? { colour: "--text" },
  }));
  const runs = pins.some((pin) => isSame(pin, current))
    ? pins
    : [{ ...current, pin: undefined, style: { colour: "--accent" } }, ...pins];
  const lines: Line[] = runs.map(({ rate, costs, style }) => ({
    label: `${rate}`,
    values: costs,
    bold: false,
    zigzags: true,
    ...style,
  }));
  return (
    <>
      <Plot
        description="The training cost by iteration, for each run in the table below."
        lines={lines}
        xRange={[0, Math.max(...runs.map(({ iterations }) => iterations))]}
        xLabel="Iteration"
      />
      <table class="runs">
        <thead>
          <tr>
            {["Rate", "Train cost", "Test cost", "Train right", "Test right"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {runs.map(({ rate, iterations, evaluation: { train, test }, style, pin }) => (
            <tr
              key={pin ?? "live"}
              data-testid="rate-run"
              data-rate={rate}
              data-iterations={iterations}
              data-train={train.accuracy}
              data-test={test.accuracy}
              data-cost={train.cost}
              data-test-cost={test.cost}
            >
              <th scope="row">
                <Swatch {...style} /> {rate}
                <span class="fine">{count(iterations)} steps</span>
              </th>
              <td>{fixed(train.cost, 3)}</td>
              <td>{fixed(test.cost, test.cost < 10 ? 3 : 1)}</td>
              <td>{percent(train.accuracy)}</td>
              <td>{percent(test.accuracy)}</td>
              <td>
                {pin !== undefined && (
                  <button
                    type="button"
                    class="quiet small"
                    aria-label={`Unpin ${rate}`}
                    onClick={() => (settings.pins.value = settings.pins.value.toSpliced(pin, 1))}
                  >
                    ✕
                  </button>
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Remark runs={runs} />
    </>
  );
}

export function RateIdea() {
  const text = (
    <>
      <p>
        Gradient descent asks which way is downhill, and takes a step. (Idea 7 shows how it knows.)
        The learning rate, α, is the length of that step. Drag it: each move trains the whole model
        again.
      </p>
      <Formula parts={["w ← w − α", fraction("∂ J", "∂ w")]} rust="descend" numpy="descend" />
      <p>
        Too short, and 2,000 steps get nowhere. Too long, and each one jumps across the bowl, so the
        cost swings up and down, which shows as a pale band. At 0.5 it swings so far that a rounds
        to exactly 0 or 1, and a careless program takes the logarithm of zero.
      </p>
    </>
  );
  return (
    <Idea number={5} title="The learning rate" text={text}>
      <RateControls />
      <Runs />
    </Idea>
  );
}
