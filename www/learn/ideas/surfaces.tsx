import { batch, useComputed } from "@preact/signals";
import { fixed } from "../../../library/text/format.ts";
import type { Loss, SurfacePoint } from "../../../pkg/whisker.js";
import { PixelsCanvas } from "../../photos/pixels-canvas.tsx";
import { settings } from "../experiment.ts";
import { SURFACE_REACH as REACH } from "../link.ts";
import { following } from "./ask.ts";
import { Formula, power } from "./formula.tsx";
import { Idea, pointerShare, Slider } from "./parts.tsx";
import { isDark, shade } from "./shade.ts";

const CELLS = 120;
const BANDS = 12;

function surfaceOf(loss: Loss, title: string) {
  const landscape = following(() => (lab) => lab.landscape(loss, CELLS, REACH));
  const path = following(() => {
    const [w, b] = [settings.w.value, settings.b.value];
    return (lab) => lab.descend(loss, w, b);
  });
  return { loss, title, landscape, path };
}

const SURFACES = [surfaceOf("log", "Log loss"), surfaceOf("squared", "Squared error")];

/** Bands of equal height, as on a map: they crowd where it is steep. Lower is darker. */
function contours(costs: Float64Array, lowest: number): Float64Array {
  const span = costs.reduce((a, b) => Math.max(a, b)) - lowest || 1;
  return costs.map((cost) => {
    const height = Math.max(0, (cost - lowest) / span) * BANDS;
    // The last sliver of each band blends into the next, which smooths the edges.
    const band = Math.floor(height) + Math.max(0, (height % 1) - 0.85) / 0.15;
    return -0.8 * (1 - band / BANDS) ** 1.5;
  });
}

function startAt(event: MouseEvent): void {
  const [x, y] = pointerShare(event);
  batch(() => {
    settings.w.value = Number(((2 * x - 1) * REACH).toFixed(1));
    settings.b.value = Number(((1 - 2 * y) * REACH).toFixed(1));
  });
}

function Trail({ points, lowest }: { points: SurfacePoint[]; lowest: SurfacePoint }) {
  return (
    <svg viewBox={`${-REACH} ${-REACH} ${2 * REACH} ${2 * REACH}`} aria-hidden="true">
      <path class="bottom" d={`M${lowest[0] - 0.4} ${-lowest[1]}h.8m-.4 -.4v.8`} />
      <g key={String(points[0])}>
        {points.map(([w, b], step) => (
          <circle
            key={step}
            cx={w}
            cy={-b}
            r={step === 0 || step === points.length - 1 ? 0.24 : 0.11}
            style={{ animationDelay: `${step * 18}ms` }}
          />
        ))}
      </g>
    </svg>
  );
}

function SurfaceMap({ loss, title, landscape, path }: (typeof SURFACES)[number]) {
  const picture = useComputed(() => {
    isDark.value;
    return landscape.value && shade(contours(landscape.value.costs, landscape.value.lowest[2]));
  });
  if (!picture.value || !landscape.value || !path.value) return <div class="skeleton surface" />;
  const [{ points, arrived }, { lowest }] = [path.value, landscape.value];
  const cost = fixed(points.at(-1)?.[2] ?? 0, 3);
  return (
    <figure data-testid="surface" data-loss={loss} data-arrived={String(arrived)}>
      <h4>{title}</h4>
      <div class="surface" onPointerUp={startAt}>
        <PixelsCanvas
          pixels={picture.value}
          label={`The ${title.toLowerCase()} cost over w and b. It is lowest at w = ${fixed(lowest[0], 2)}, b = ${fixed(lowest[1], 2)}.`}
        />
        <Trail points={points} lowest={lowest} />
        <span class="along">w →</span>
        <span class="up">↑ b</span>
      </div>
      <figcaption aria-live="polite">
        <b>{arrived ? "Reaches the bottom" : "Stalls"}</b>: after {points.length - 1} steps the cost
        is {cost}
        {arrived ? "." : `, and the bottom is at ${fixed(lowest[2], 3)}.`}
      </figcaption>
    </figure>
  );
}

function StartSliders() {
  return (
    <div class="sliders">
      {(["w", "b"] as const).map((name) => (
        <Slider
          key={name}
          label={`Start at ${name} =`}
          shown={fixed(settings[name].value, 1)}
          value={settings[name].value}
          range={[-REACH, REACH]}
          step={0.1}
          testId={`start-${name}`}
          onInput={(value) => (settings[name].value = value)}
        />
      ))}
    </div>
  );
}

export function SurfacesIdea() {
  const text = (
    <>
      <p>
        Keep one number for each photo, how warm its colours are, and the model has just one weight
        and the bias. Now the cost is a landscape. Stronger blue is lower, and the cross is the
        bottom. Pick a spot to start a descent on both.
      </p>
      <p>
        Log loss makes a bowl, with a slope to follow from everywhere. Squared error looks simpler,
        but it goes flat wherever the model is sure, even when it is sure and wrong. A descent that
        starts there hardly moves.
      </p>
      <Formula
        parts={["L =", power("( a − y )", "2")]}
        file="lesson/ideas/surface.rs"
        rust="squared_error"
        numpy="squared_error"
      />
    </>
  );
  return (
    <Idea number={4} title="Why log loss" text={text}>
      <div class="surfaces">
        {SURFACES.map((surface) => (
          <SurfaceMap key={surface.loss} {...surface} />
        ))}
      </div>
      <StartSliders />
    </Idea>
  );
}
