export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (
    ((sorted[Math.floor(middle)] ?? Number.NaN) + (sorted[Math.ceil(middle)] ?? Number.NaN)) / 2
  );
}

export interface Figure {
  name: string;
  value: number;
  unit: string;
  floor?: number;
  goal?: number;
  lowerIsBetter?: boolean;
  /** The raw measurements behind the value. */
  detail?: string;
}

/** The figures that have fallen short of their floor in this run. */
export const missedFloors: string[] = [];

/** Prints one figure beside its floor and its goal. */
export function report({ name, value, unit, floor, goal, lowerIsBetter, detail }: Figure): void {
  const meets = (bar: number) => (lowerIsBetter ? value <= bar : value >= bar);
  const verdict = (label: string, bar: number | undefined): string[] =>
    bar === undefined ? [] : [`${label} ${bar}${unit} ${meets(bar) ? "met" : "MISSED"}`];
  if (floor !== undefined && !meets(floor)) missedFloors.push(name);
  const verdicts = [...verdict("floor", floor), ...verdict("goal", goal)].join(", ");
  console.log(`  ${name}: ${Number(value.toPrecision(3))}${unit}${verdicts && ` (${verdicts})`}`);
  if (detail) console.log(`      ${detail}`);
}
