import { curveAdvice, curveFigures, points } from "../../../library/text/report.ts";
import type { LearningCurve } from "../../../pkg/whisker-vision.js";
import { Plot } from "../../ui/plot.tsx";

/** The axis spans at least this many points, so that noise does not look like a climb. */
const LEAST_SPAN = 20;

export function Curve({ curve }: { curve: LearningCurve }) {
  if (curve.points.length < 2) return null;
  const photos = curve.points.map((point) => point.photos);
  const values = curve.points.map((point) => point.accuracy * 100);
  const lowest = Math.min(...curve.points.map((point) => points(point.accuracy)));
  const bottom = Math.max(0, Math.min(100 - LEAST_SPAN, Math.floor(lowest / 10 - 0.5) * 10));
  return (
    <div data-testid="learning-curve" data-rising={curve.isRising}>
      <h3>
        Would more photos help? <span class="fine">(learning curve)</span>
      </h3>
      <p class="fine">{curveAdvice(curve)} The line shows the percent right in cross-validation.</p>
      <Plot
        short
        description={curveFigures(curve)}
        lines={[{ label: "Right", values, colour: "--accent" }]}
        x={photos}
        xRange={[0, Math.max(...photos) * 1.1]}
        yRange={[bottom, 102]}
        xLabel="Photos it learned from"
      />
    </div>
  );
}
