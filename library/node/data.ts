import { NETWORK_NAMES, type NetworkName } from "../networks.ts";
import { prepareCourseSet } from "./course.ts";
import { SetupError } from "./setup.ts";
import { prepareWeights } from "./weights.ts";

/** The page runs without the course set and the weights, so a failure to get them is only told. */
export async function optional(work: Promise<unknown>, consequence: string): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.warn(`! ${error.message}\n  ${consequence}`);
  }
}

export function prepareNetwork(folder: string, name: NetworkName): Promise<void> {
  return optional(
    prepareWeights(folder, name),
    `The page runs without the ${name} features. To get them, run this again when online, or set WHISKER_WEIGHTS to a folder that holds the network's model.safetensors.`,
  );
}

/** Fills `folder` with what the page needs at once. */
export async function prepareFirstData(folder: string): Promise<void> {
  const course = optional(
    prepareCourseSet(folder),
    "The lesson runs on the drawn set. For the course's photos, run this again when online, set WHISKER_DATA to a folder with the two .h5 files, or drop them on the page.",
  );
  await Promise.all([course, prepareNetwork(folder, "fast")]);
}

/** Adds the networks that the page can do without at first. */
export async function prepareLaterData(folder: string): Promise<void> {
  for (const name of NETWORK_NAMES) if (name !== "fast") await prepareNetwork(folder, name);
}

/** Fills `folder` with all that the page can ask for. */
export async function prepareData(folder: string): Promise<void> {
  await prepareFirstData(folder);
  await prepareLaterData(folder);
}
