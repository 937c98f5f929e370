// The six tasks that accuracy is measured on, and how their photos are drawn.
import { type Figure, report } from "./report.ts";
import { type Labelled, mean, ofEachClass, photosOf } from "./teach-page.ts";

export const TASKS = ["beans", "cats_dogs", "flowers", "trashnet", "digits", "steel"];

/** WHISKER_BENCH_TASKS=cats_dogs tries a suite on less. */
export const CHOSEN_TASKS = process.env.WHISKER_BENCH_TASKS?.split(",") ?? TASKS;

export const testPhotos = (task: string): Labelled[] => ofEachClass(photosOf(task, "test"), 0, 60);

/** Five training sets of 10 photos a class: files 1 to 10 by name, 11 to 20, and so on. */
export const drawsOfTen = (task: string): Labelled[][] =>
  [0, 10, 20, 30, 40].map((start) => ofEachClass(photosOf(task, "train"), start, start + 10));

/** Reports one value for each chosen task, as their mean unless another summary is given. */
export function reportTasks(figure: Omit<Figure, "value">, values: number[], summary = mean): void {
  const each = values.map((value, at) => `${CHOSEN_TASKS[at]} ${Number(value.toPrecision(3))}`);
  report({ ...figure, value: summary(values), detail: each.join(", ") });
}
