import { classById } from "../../project/store.ts";
import type { Task } from "./task.ts";

/** What the task's class with this number is called now. */
export const nameOf = (task: Task, label: number): string =>
  classById.value.get(task.classIds[label] ?? "")?.name ?? "(deleted)";
