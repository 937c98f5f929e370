// Which of a long series' values a plot draws. Each function gives their indices.
import { range } from "d3-array";

/** How many values share a pixel. It is even, so that a line stays on one side of a zigzag. */
export const strideFor = (valuesPerPixel: number): number => 2 * Math.ceil(valuesPerPixel / 2);

/** The outline of all that `values` swing through: along their peaks, and back by their troughs. */
export function outline(values: ArrayLike<number>, stride: number): number[] {
  const extremes = (sign: 1 | -1) =>
    range(0, values.length, stride).map((start) => {
      let best = start;
      for (let at = start + 1; at < Math.min(start + stride, values.length); at++)
        if (sign * Number(values[at]) > sign * Number(values[best])) best = at;
      return best;
    });
  return [...extremes(1), ...extremes(-1).reverse()];
}
