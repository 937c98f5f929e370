import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { mayBePhoto } from "../import/file-kinds.ts";
import { PooledModel } from "../models/pooled.ts";
import { problemOf } from "../photos/read.ts";
import { PhotoError } from "../photos/types.ts";
import { BYTE_ORDER_MARK, csvLine } from "../text/csv.ts";
import { count, counted, messageOf } from "../text/format.ts";
import { NOT_SURE, SORTED_COLUMNS, type Sorted, sortedRow } from "../text/sorted.ts";
import { inBatch, progressCounter } from "../workers/batch.ts";
import { warmUp } from "../workers/pool.ts";
import { newQueue } from "../workers/queue.ts";
import { parse, STATUS, STATUS_HELP, UsageError } from "./arguments.ts";
import { ClassFolders } from "./class-folders.ts";
import { OutputFile } from "./output.ts";
import { causeOf, print, showProgress, showsProgress, tell } from "./terminal.ts";
import { type Found, type Unlisted, walk } from "./walk.ts";

const HELP = `Usage: whisker-classifier sort PHOTOS... --model model.onnx [--out answers.csv]

Classifies every photo in the given folders and files, and writes a CSV row for each:
${SORTED_COLUMNS.join(",")}

  --model FILE      a model from "train" or from the page
  --out FILE        where the CSV goes; default: standard output
  --copy-to FOLDER  also copy each photo into a folder for its class, or into "${NOT_SURE}"

${STATUS_HELP}`;

/** A file that is not named as a photo is still looked into, unless it is as large as a video. */
const MAX_UNNAMED_BYTES = 50e6;

/** Undefined for a file that is not a photo and does not claim to be one. */
type Outcome = { photo: Found; answer: Sorted } | Unlisted | undefined;

async function openModel(path: string) {
  try {
    const model = new PooledModel(readFileSync(path));
    return { model, labels: (await model.describe()).labels };
  } catch (error) {
    throw new Error(`Cannot load ${path}: ${causeOf(error).replace(/\.$/, "")}.`);
  }
}

async function outcomeOf(photo: Found, model: PooledModel, signal: AbortSignal): Promise<Outcome> {
  const { path, file } = photo;
  const claimsToBePhoto = mayBePhoto(path) || !path.includes("/");
  if (!claimsToBePhoto && file.size > MAX_UNNAMED_BYTES) return undefined;
  const answer = await model.classify(file, { signal }).catch(problemOf);
  signal.throwIfAborted();
  if (!(answer instanceof PhotoError)) return { photo, answer };
  const isOtherFile = !claimsToBePhoto && ["NotAPhoto", "Empty"].includes(answer.kind);
  return isOtherFile ? undefined : { path, reason: messageOf(answer) };
}

/** Gives `take` each file's outcome in the files' order, and keeps none that it has given. */
async function classifyInOrder(
  files: Iterable<Found | Unlisted>,
  model: PooledModel,
  take: (outcome: Outcome) => Promise<void>,
): Promise<void> {
  const early = new Map<number, Outcome>();
  const inTurn = newQueue();
  let next = 0;
  await inBatch(files, async (found, index, signal) => {
    early.set(index, "file" in found ? await outcomeOf(found, model, signal) : found);
    await inTurn(async () => {
      for (; early.has(next) && !signal.aborted; early.delete(next++)) await take(early.get(next));
    });
  });
}

/** Counting ahead costs a second walk, so only a terminal gets it. */
function progressOf(files: Iterable<unknown>): () => void {
  if (!showsProgress) return () => {};
  showProgress("Finding the photos");
  let total = 0;
  for (const _ of files) total++;
  const step = progressCounter(total);
  return () => showProgress("Sorting", step());
}

class Tally {
  readonly byLabel: Map<string, number>;
  sorted = 0;
  unsure = 0;
  unread = 0;
  otherFiles = 0;

  constructor(labels: string[]) {
    this.byLabel = new Map(labels.map((label) => [label, 0]));
  }

  add({ label, unsure }: Sorted): void {
    this.sorted++;
    if (unsure) this.unsure++;
    else this.byLabel.set(label, (this.byLabel.get(label) ?? 0) + 1);
  }

  toString(): string {
    const groups = [...this.byLabel, ["not sure", this.unsure] as const]
      .filter(([, photos]) => photos > 0)
      .map(([label, photos]) => `${label} ${count(photos)}`);
    return [
      `Sorted ${counted(this.sorted, "photo")}: ${groups.join(", ")}.`,
      this.unread && `${counted(this.unread, "file")} could not be read.`,
      this.otherFiles &&
        `Passed over ${counted(this.otherFiles, "file that is not a photo", "files that are not photos")}.`,
    ]
      .filter(Boolean)
      .join(" ");
  }
}

export async function run(args: string[]): Promise<number> {
  const text = { type: "string" } as const;
  const { values, positionals } = parse(args, { model: text, out: text, "copy-to": text }, HELP);
  const { model: modelPath, out, "copy-to": copyTo } = values;
  if (!positionals.length) throw new UsageError("Name the folders or photos to sort.");
  if (!modelPath) throw new UsageError("Name the model to sort with: --model model.onnx");
  if (out && [modelPath, ...positionals].some((path) => resolve(path) === resolve(out)))
    throw new UsageError(`--out would replace ${out}, which is an input.`);
  if (copyTo && positionals.some((path) => resolve(path) === resolve(copyTo)))
    throw new UsageError("--copy-to must name another folder than the one to sort.");

  const files = walk(positionals, copyTo);
  warmUp();
  const { model, labels } = await openModel(modelPath);
  const output = out && out !== "-" ? new OutputFile(out) : undefined;
  const folders = copyTo ? new ClassFolders(copyTo, labels) : undefined;
  const write = (line: string) => (output ? output.write(line) : print(line));
  const tally = new Tally(labels);
  const advance = progressOf(files);

  write(BYTE_ORDER_MARK + csvLine(SORTED_COLUMNS));
  await classifyInOrder(files, model, async (outcome) => {
    if (!outcome) tally.otherFiles++;
    else if ("reason" in outcome) {
      tally.unread++;
      tell(`${outcome.path}: ${outcome.reason}`);
    } else {
      await folders?.add(outcome.photo, outcome.answer);
      await write(csvLine(sortedRow(outcome.photo.path, outcome.answer)));
      tally.add(outcome.answer);
    }
    advance();
  });
  if (!tally.sorted)
    throw new Error(tally.unread ? "No photo could be read." : "There are no photos there.");
  output?.finish();
  tell(String(tally));
  return tally.unread ? STATUS.someUnread : STATUS.done;
}
