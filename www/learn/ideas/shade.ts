import { signal } from "@preact/signals";
import type { Pixels } from "../../../library/photos/types.ts";

const scheme = matchMedia("(prefers-color-scheme: dark)");
/** Reading it makes a figure paint again when the colours change. */
export const isDark = signal(scheme.matches);
scheme.addEventListener("change", () => {
  isDark.value = scheme.matches;
});

function rgbOf(name: string): number[] {
  const hex = getComputedStyle(document.documentElement).getPropertyValue(name).trim().slice(1);
  const channels = hex.length === 3 ? [...hex].map((digit) => digit + digit) : hex.match(/../g);
  return (channels ?? []).map((channel) => Number.parseInt(channel, 16));
}

/** A square of values as colours: the accent at 1, its contrast at −1, and blank at 0. */
export function shade(values: ArrayLike<number>): Pixels {
  const [blank, positive, negative] = [rgbOf("--sunken"), rgbOf("--accent"), rgbOf("--contrast")];
  const rgb = new Uint8Array(values.length * 3).map((_, at) => {
    const value = values[Math.floor(at / 3)] ?? 0;
    const [from = 0, to = 0] = [blank[at % 3], (value > 0 ? positive : negative)[at % 3]];
    return from + (to - from) * Math.abs(value);
  });
  const side = Math.sqrt(values.length);
  return { width: side, height: side, rgb };
}
