import { MAX_NAME_LENGTH } from "./limits.ts";

/** A name as it is kept: NFC, on one line, trimmed, and otherwise exactly as given. */
export function cleanName(name: string): string {
  const line = name
    .toWellFormed()
    .normalize("NFC")
    .replace(/\p{Cc}+/gu, " ");
  return [...line.trim()].slice(0, MAX_NAME_LENGTH).join("").trimEnd();
}

/** `name`, or else the first of "name 2", "name 3"… that is free. */
export function freeName(name: string, taken: Iterable<string>): string {
  const used = new Set(taken);
  const stem = [...name].slice(0, MAX_NAME_LENGTH - 8).join("");
  let free = name;
  for (let number = 2; used.has(free); number++) free = `${stem} ${number}`;
  return free;
}

/** "Class 3" after two classes, or the next number that is free. */
export function newClassName(others: readonly { name: string }[]): string {
  let number = others.length + 1;
  while (others.some(({ name }) => name === `Class ${number}`)) number++;
  return `Class ${number}`;
}
