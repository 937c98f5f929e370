// A derivative beside the change that it foretells, for both gradient figures.
import type { Nudge } from "../../../pkg/whisker.js";
import { settings } from "../experiment.ts";
import { NUDGE_RANGE } from "../link.ts";
import { SIDE } from "../types.ts";
import { Slider } from "./parts.tsx";

/** Slopes run from thousands to billionths, so they keep their digits and not their decimals. */
export function significant(value: number, digits = 4): string {
  const rounded = Number(value.toPrecision(digits));
  const isPlain = !rounded || (Math.abs(rounded) >= 1e-4 && Math.abs(rounded) < 1e6);
  return (isPlain ? String(rounded) : rounded.toExponential()).replaceAll("-", "−");
}

export function NudgeSliders({ idPrefix = "" }) {
  const { weight, nudge } = settings;
  return (
    <div class="sliders">
      <Slider
        label="Weight"
        shown={`w[${weight.value}]`}
        value={weight.value}
        range={[0, SIDE * SIDE * 3 - 1]}
        testId={`${idPrefix}weight-slider`}
        onInput={(to) => (weight.value = to)}
      />
      <Slider
        label="Nudge, h"
        shown={significant(nudge.value)}
        value={Math.log10(nudge.value)}
        range={[Math.log10(NUDGE_RANGE[0]), Math.log10(NUDGE_RANGE[1])]}
        step={0.1}
        testId={`${idPrefix}nudge-slider`}
        onInput={(exponent) => (nudge.value = Number((10 ** exponent).toPrecision(2)))}
      />
    </div>
  );
}

interface Props {
  of: "loss" | "cost";
  place: number;
  nudge: Nudge;
  derivative: number;
}

export function NudgeTable({ of, place, nudge, derivative }: Props) {
  const { step, before, after, change, predicted, slope } = nudge;
  return (
    <div data-testid={`nudge-${of}`} data-slope={slope} data-derivative={derivative}>
      <p class="fine tabular">
        Adding {significant(step)} to w[{place}] takes the {of} from {significant(before, 8)} to{" "}
        {significant(after, 8)}.
      </p>
      <table class="numbers">
        <thead>
          <tr>
            <td />
            <th scope="col">Change in {of}</th>
            <th scope="col">Divided by h</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th scope="row">Measured</th>
            <td>{significant(change, 5)}</td>
            <td>{significant(slope, 5)}</td>
          </tr>
          <tr>
            <th scope="row">Foretold by dw</th>
            <td>{significant(predicted, 5)}</td>
            <td>{significant(derivative, 5)}</td>
          </tr>
        </tbody>
      </table>
    </div>
  );
}
