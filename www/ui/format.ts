export const count = (value: number): string => value.toLocaleString("en-US");

/** "1 photo", "1,200 photos". */
export const counted = (value: number, one: string, many = `${one}s`): string =>
  `${count(value)} ${value === 1 ? one : many}`;

/** A figure that is already in percent, to one decimal at most. */
export const percent = (value: number): string => `${Number(value.toFixed(1))}%`;

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);
