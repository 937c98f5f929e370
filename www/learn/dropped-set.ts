// Switches the lesson to the `.h5` files that the user gives it.

import { count, messageOf } from "../../library/text/format.ts";
import { hdf5Worker } from "../../library/workers/wasm.ts";
import { adoptSet } from "./data.ts";
import type { FileProblem } from "./data-files.ts";

/** About 20,000 photos. The course's two files are 3 MB. */
const MAX_FILE_MB = 256;

/** A lone file waits here for its partner. */
let waiting: { train?: File; test?: File } = {};

async function splitsOf(file: File): Promise<("train" | "test")[]> {
  if (file.size > MAX_FILE_MB * 1e6) {
    throw new Error(
      `It is ${count(Math.ceil(file.size / 1e6))} MB, and the limit is ${MAX_FILE_MB} MB.`,
    );
  }
  const found = await hdf5Worker((remote) => remote.read(file));
  if (found.classes.length !== 2) {
    throw new Error(
      `It has ${found.classes.length} classes, and the lesson tells 2 apart. Teach takes any number.`,
    );
  }
  return (["train", "test"] as const).filter((split) => found[split]);
}

async function switchTo(files: File[]): Promise<void> {
  await adoptSet(await hdf5Worker((remote) => remote.convert(files)));
}

export async function openDroppedFiles(files: File[]): Promise<FileProblem[]> {
  const problems: FileProblem[] = [];
  const report = (file: string, error: unknown) =>
    problems.push({ file, message: messageOf(error) });
  for (const file of files) {
    try {
      for (const split of await splitsOf(file)) waiting[split] = file;
    } catch (error) {
      report(file.name, error);
    }
  }
  const { train, test } = waiting;
  const lone = train ?? test;
  if (train && test) {
    waiting = {};
    const pair = [...new Set([train, test])];
    await switchTo(pair).catch((error) =>
      report(pair.map(({ name }) => name).join(" and "), error),
    );
  } else if (lone && !problems.length) {
    const [has, lacks] = train ? ["training", "test"] : ["test", "training"];
    report(lone.name, `These are only the ${has} photos. Drop the ${lacks} file as well.`);
  }
  return problems;
}
