// Accuracy, "not sure" and calibration on the four tasks' test photos, through the page.
import type { Browser } from "puppeteer-core";
import { type Figure, report } from "./report.ts";
import {
  classFolders,
  firstOfEach,
  importFolder,
  type Judged,
  judge,
  mean,
  percentOf,
  photosOf,
  sortPhotos,
  TASKS,
  withTeach,
} from "./teach-page.ts";

/** WHISKER_BENCH_TASKS=cats_dogs tries a suite on less. */
export const CHOSEN_TASKS = process.env.WHISKER_BENCH_TASKS?.split(",") ?? TASKS;

/** Reports the mean of one value for each chosen task. */
export function reportMean(figure: Omit<Figure, "value">, values: number[]): void {
  const each = values.map((value, at) => `${CHOSEN_TASKS[at]} ${Number(value.toPrecision(3))}`);
  report({ ...figure, value: mean(values), detail: each.join(", ") });
}

/** Expected calibration error of the best guesses, in 10 bins. */
function calibrationError(answers: Judged[]): number {
  const gaps = Array<number>(10).fill(0);
  for (const { probability, right } of answers) {
    const bin = Math.min(9, Math.floor(probability * 10));
    gaps[bin] = (gaps[bin] ?? 0) + probability - Number(right);
  }
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / answers.length;
}

interface Plan {
  kind: "fast" | "sharp";
  /** Floor and goal at 10 photos a class, then at 50. */
  bars: [Pick<Figure, "floor" | "goal">, Pick<Figure, "floor" | "goal">];
  /** Of the other tasks' test photos, one in this many is shown. */
  strangerStep: number;
}

function measure(browser: Browser, url: string, task: string, { kind, strangerStep }: Plan) {
  const [training, test] = [photosOf(task, "train"), photosOf(task, "test")];
  const others = TASKS.filter((other) => other !== task).flatMap((other) =>
    photosOf(other, "test"),
  );
  const strangers = others.filter((_, index) => index % strangerStep === 0);
  const first = firstOfEach(training, 10);
  return withTeach(browser, url, kind, async (page) => {
    await importFolder(page, classFolders(first));
    await sortPhotos(page, test);
    const few = await judge(page, test);
    await importFolder(page, classFolders(training.filter((photo) => !first.includes(photo))));
    await sortPhotos(page, strangers);
    const all = await judge(page, [...test, ...strangers]);
    return { few, own: all.slice(0, test.length), strangers: all.slice(test.length) };
  });
}

export async function reportQuality(browser: Browser, url: string, plan: Plan): Promise<void> {
  const results = [];
  for (const task of CHOSEN_TASKS) results.push(await measure(browser, url, task, plan));
  const { kind, bars, strangerStep } = plan;
  reportMean(
    { name: `${kind}, 10 photos a class`, unit: "%", ...bars[0] },
    results.map(({ few }) => percentOf(few, "right")),
  );
  reportMean(
    { name: `${kind}, 50 photos a class`, unit: "%", ...bars[1] },
    results.map(({ own }) => percentOf(own, "right")),
  );
  reportMean(
    { name: `“Not sure” of other tasks’ photos (1 in ${strangerStep})`, unit: "%", floor: 90 },
    results.map(({ strangers }) => percentOf(strangers, "unsure")),
  );
  reportMean(
    { name: "“Not sure” of its own", unit: "%", floor: 6, lowerIsBetter: true },
    results.map(({ own }) => percentOf(own, "unsure")),
  );
  reportMean(
    { name: "Expected calibration error", unit: "", floor: 0.05, lowerIsBetter: true },
    results.map(({ own }) => calibrationError(own)),
  );
}
