import { SetupError } from "./shell.ts";

/** The page runs without the course set and the weights, so a failure to get them is only told. */
export async function optional(work: Promise<unknown>, consequence: string): Promise<void> {
  try {
    await work;
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.warn(`! ${error.message}\n  ${consequence}`);
  }
}

/** Fills `folder` with what the page needs at once. */
export async function prepareData(_folder: string): Promise<void> {}
