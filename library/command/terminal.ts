// Messages and progress. They go to standard error, so that results can be piped.
import { count, timeLeft } from "../text/format.ts";
import { every, type Progress } from "../workers/pace.ts";

const { stderr } = process;
const CLEAR_LINE = "\r\x1b[K";

export const showsProgress = Boolean(stderr.isTTY) && process.env.TERM !== "dumb";

const isDue = every(100);
let shownLabel: string | undefined;

/** A file or class name must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, "\ufffd");

export function clearProgress(): void {
  if (shownLabel) stderr.write(CLEAR_LINE);
  shownLabel = undefined;
}

export function tell(message: string): void {
  clearProgress();
  stderr.write(`${printable(message)}\n`);
}

/** Writes a result to standard output, and waits for a slow reader. */
export function print(text: string): Promise<unknown> {
  if (!process.stdout.isTTY) return new Promise((resolve) => process.stdout.write(text, resolve));
  clearProgress();
  return new Promise((resolve) =>
    process.stdout.write(printable(text.replaceAll("\r\n", "\n")), resolve),
  );
}

/** Keeps one line up to date on a terminal. A log gets none of it. */
export function showProgress(label: string, progress?: Progress): void {
  if (!showsProgress || (label === shownLabel && !isDue())) return;
  const parts = progress
    ? [`${label}: ${count(progress.done)} of ${count(progress.total)}`]
    : [`${label}…`];
  if (progress?.secondsLeft !== undefined) parts.push(timeLeft(progress.secondsLeft));
  stderr.write(CLEAR_LINE + parts.join(", ").slice(0, (stderr.columns || 80) - 1));
  shownLabel = label;
}

process.on("exit", clearProgress);
// The work goes on when nobody reads the messages any more.
stderr.on("error", () => {});

/** The plain part of a system error: "no such file or directory". */
export const causeOf = (error: unknown): string => {
  const { message } = error as Error;
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
};
