const NUMBERS = new Intl.NumberFormat("en-US");

export const count = (value: number): string => NUMBERS.format(value);

/** "1 photo", "1,200 photos". */
export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** A figure that is already in percent, to one decimal at most. */
export const percent = (value: number): string => `${Number(value.toFixed(1))}%`;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** A probability in percent. Rounding must not claim a certainty that the model lacks. */
export function chance(probability: number): string {
  if (probability >= 0.995) return ">99%";
  return probability < 0.005 ? "<1%" : `${Math.round(probability * 100)}%`;
}

/** A number to so many decimals, or in short scientific form where that would be a mile long. */
export const fixed = (value: number, decimals: number): string =>
  (Math.abs(value) < 1e6 ? value.toFixed(decimals) : value.toExponential(2)).replace("-", "−");

export function timeLeft(seconds: number): string {
  if (seconds < 10) return `${Math.ceil(seconds)} s left`;
  if (seconds < 90) return `about ${Math.round(seconds / 5) * 5} s left`;
  return `about ${Math.round(seconds / 60)} min left`;
}

const SPELLED_OUT = 4;

/** “a”, “b” and “c”, with a count in place of the rest of a long list. */
export function listed(names: readonly string[]): string {
  const quoted = names.slice(0, SPELLED_OUT).map((name) => `“${name}”`);
  if (names.length > SPELLED_OUT) quoted.push(`${names.length - SPELLED_OUT} more`);
  return new Intl.ListFormat("en-GB").format(quoted);
}
