import { setTimeout } from "node:timers/promises";
import { prepareFirstData, prepareLaterData } from "./data.ts";
import { serve } from "./serve.ts";
import { SetupError } from "./setup.ts";

export const DEFAULT_PORT = "5173";
/** On a slow network the page is served after this long, and its data follows. */
const LONGEST_WAIT_MS = 30_000;

export function portProblem(port: string): string | undefined {
  if (/^\d+$/.test(port) && Number(port) <= 65_535) return undefined;
  return `The port must be a whole number from 0 to 65535, not "${port}".`;
}

/** Fills the `data` folder and serves it with the built `site`. Large networks follow. */
export async function launch(site: string, data: string, port: string): Promise<void> {
  const problem = portProblem(port);
  if (problem) throw new SetupError(problem);
  const firstData = prepareFirstData(data);
  await Promise.race([firstData, setTimeout(LONGEST_WAIT_MS, undefined, { ref: false })]);
  const { url } = await serve({ "/data/": data, "/": site }, Number(port)).catch(
    (error: NodeJS.ErrnoException) => {
      // Moving to a free port would hide the user's projects, which belong to the address.
      const cause = error.code === "EADDRINUSE" ? "it is in use" : error.message;
      throw new SetupError(`Cannot serve on port ${port}: ${cause}. Set PORT to another.`);
    },
  );
  console.log(`\nWhisker is at ${url}`);
  await firstData;
  await prepareLaterData(data);
}
