// Switches the lesson to the `.h5` files that the user gives it.

import type { Remote } from "comlink";
import { count, messageOf } from "../../library/text/format.ts";
import { inOwnWorker } from "../../library/workers/connection.ts";
import type { Converter } from "./convert-worker.ts";
import converterUrl from "./convert-worker.ts?worker&url";
import { dataProblems, openLessonData, openSet } from "./data.ts";
import { rememberSet } from "./remembered.ts";

/** About 20,000 photos. The course's two files are 3 MB. */
const MAX_FILE_MB = 256;

const converter = <T>(work: (remote: Remote<Converter>) => Promise<T>) =>
  inOwnWorker(converterUrl, work);

/** A lone file waits here for its partner. */
let waiting: { train?: File; test?: File } = {};

async function splitsOf(file: File): Promise<("train" | "test")[]> {
  if (file.size > MAX_FILE_MB * 1e6) {
    throw new Error(
      `It is ${count(Math.ceil(file.size / 1e6))} MB, and the limit is ${MAX_FILE_MB} MB.`,
    );
  }
  const found = await converter((remote) => remote.describe(file));
  if (found.classes !== 2) {
    throw new Error(
      `It has ${found.classes} classes, and the lesson tells 2 apart. Teach takes any number.`,
    );
  }
  return (["train", "test"] as const).filter((split) => found[split]);
}

async function switchTo(files: File[]): Promise<void> {
  const converted = await converter((remote) => remote.convert(files));
  await openLessonData();
  await openSet(converted, true);
  await rememberSet(converted).catch(() => {
    throw new Error("They are in use, but this browser would not store them for your next visit.");
  });
}

export async function openDroppedFiles(files: File[]): Promise<void> {
  const problems: typeof dataProblems.value = [];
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
  dataProblems.value = problems;
}
