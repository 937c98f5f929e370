import type { measureProject } from "./project-load.ts";
import { median, report } from "./report.ts";

type Measured = Awaited<ReturnType<typeof measureProject>>;

const TITLES: Record<keyof Measured["times"], string> = {
  importing: "import, with features",
  training: "train and validate",
  saving: "download the project",
  reloading: "reload, until the classes show",
  retraining: "then until the model and its report show",
  opening: "open and store the project file",
};

export function reportProject(title: string, measured: Measured, memoryLimit?: number): void {
  const { times, frames, storedMegabytes, growthMegabytes } = measured;
  console.log(title);
  for (const [stage, { seconds, longestStallMs, growthMegabytes }] of Object.entries(times)) {
    const detail = `longest gap of a 20 ms timer: ${Math.round(longestStallMs)} ms; memory: +${Math.round(growthMegabytes)} MB`;
    report({ name: TITLES[stage as keyof typeof TITLES], value: seconds, unit: " s", detail });
  }
  const detail = `slowest of ${frames.length}: ${Math.round(Math.max(...frames))} ms`;
  report({ name: "median frame while scrolling", value: median(frames), unit: " ms", detail });
  report({ name: "stored", value: storedMegabytes, unit: " MB" });
  const limit = { floor: memoryLimit, lowerIsBetter: true };
  report({ name: "peak growth of the browser", value: growthMegabytes, unit: " MB", ...limit });
}
