import { classById } from "../../project/store.ts";
import type { Task } from "./task.ts";

/** What the task's class with this number is called now. */
export const nameOf = (task: Task, label: number): string =>
  classById.value.get(task.classIds[label] ?? "")?.name ?? "(deleted)";

const SPELLED_OUT = 4;

/** “a”, “b” and “c”, with a count in place of the rest of a long list. */
export function listed(names: readonly string[]): string {
  const quoted = names.slice(0, SPELLED_OUT).map((name) => `“${name}”`);
  if (names.length > SPELLED_OUT) quoted.push(`${names.length - SPELLED_OUT} more`);
  return new Intl.ListFormat("en-GB").format(quoted);
}
