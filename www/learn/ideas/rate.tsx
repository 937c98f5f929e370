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
          disabled={pins.length >= MAX_PINS || pins.some((pin) => isSame(pin, current))}
          onClick={() => (settings.pins.value = [...pins, current])}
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
            {["Rate", "Iterations", "Cost", "Train", "Test"].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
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
            >
              <th scope="row">
                <Swatch {...style} /> {rate}
              </th>
              <td>{count(iterations)}</td>
              <td>{fixed(train.cost, 3)}</td>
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
    </>
  );
}

export function RateIdea() {
  const text = (
    <>
      <p>
        Gradient descent asks which way is downhill, and takes a step. The learning rate, α, is the
        length of that step. Drag it: each move trains the whole model again.
      </p>
      <Formula parts={["w ← w − α", fraction("∂ J", "∂ w")]} rust="descend" />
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
