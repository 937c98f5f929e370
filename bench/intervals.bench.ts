// Whether the report's 95% interval holds the accuracy on photos that it never saw.
import { readFileSync } from "node:fs";
import { group, shuffler } from "d3-array";
import { randomFrom } from "../tests/support/random.js";
import { measure, reportOn } from "../tests/support/reports.ts";
import { CHOSEN_TASKS, reportTasks } from "./support/tasks.ts";
import { mean, photosOf } from "./support/teach-page.ts";

const DRAWS = 30;
const TRAINED_A_CLASS = 10;
const TESTED_A_CLASS = 60;

function classesOf(task: string, part: "train" | "test") {
  const classes = group(photosOf(task, part), ({ label }) => label).values();
  return Array.from(classes, (photos) =>
    photos.slice(0, TESTED_A_CLASS).map(({ path, label }) => {
      return { ...measure(readFileSync(path)), path, label, heldOut: part === "test" };
    }),
  );
}

function drawsOf(task: string) {
  const [training, test] = [classesOf(task, "train"), classesOf(task, "test").flat()];
  const shuffle = shuffler(randomFrom(1));
  return Array.from({ length: DRAWS }, () => {
    const drawn = training.flatMap((photos) => shuffle(photos).slice(0, TRAINED_A_CLASS));
    const { crossValidated, heldOut } = reportOn([...drawn, ...test]);
    const [stated, truth] = [crossValidated.accuracy, heldOut?.accuracy?.value];
    if (!stated || truth === undefined) throw new Error(`A draw of ${task} got no figure.`);
    return {
      holds: stated.low <= truth && truth <= stated.high,
      width: 100 * (stated.high - stated.low),
      excess: 100 * (stated.value - truth),
    };
  });
}

const tasks = CHOSEN_TASKS.map(drawsOf);
reportTasks(
  {
    name: `Draws of ${DRAWS} whose interval holds the test accuracy`,
    unit: "",
    floor: 26,
    goal: 28,
  },
  tasks.map((draws) => draws.filter(({ holds }) => holds).length),
);
reportTasks(
  { name: "Width of the interval", unit: " points" },
  tasks.map((draws) => mean(draws.map(({ width }) => width))),
);
reportTasks(
  { name: "The figure less the test accuracy", unit: " points" },
  tasks.map((draws) => mean(draws.map(({ excess }) => excess))),
);
