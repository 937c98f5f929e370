import { resolve } from "node:path";
import { trainOnPhotos } from "../models/from-photos.ts";
import type { TrainingProgress } from "../models/report.ts";
import { DEFAULT_DATA, useDataFolder } from "../photos/weights.node.ts";
import { count } from "../text/format.ts";
import { DEFAULT_CHOICE, FEATURE_CHOICES } from "../training/choice.ts";
import { warmUp } from "../workers/pool.ts";
import { parse, STATUS, STATUS_HELP, UsageError } from "./arguments.ts";
import { DiskCache } from "./cache.ts";
import { readLayout } from "./layout.ts";
import { OutputFile } from "./output.ts";
import { print, printable, showProgress, tell } from "./terminal.ts";

const HELP = `Usage: whisker-classifier train PHOTOS... --out model.onnx [--features KIND] [--report report.json]

Trains a model and prints its report. PHOTOS are folders, zips, tars, label tables, Teachable
Machine projects, the course's .h5 files, or a saved project, read as the page reads them.

  --out FILE          where the model goes
  --features KIND     ${FEATURE_CHOICES.join(", ")}; default: ${DEFAULT_CHOICE}, or a saved project's choice
  --accuracy PERCENT  how often the model should be right when it is sure
  --reading ID        which way to read the layout, where there are several
  --report FILE       also write the report there, as JSON
  --json              print the report as JSON
  --data FOLDER       where features and networks are kept; default: ${DEFAULT_DATA}
  --no-cache          neither use nor keep the features of earlier runs

  WHISKER_WEIGHTS     a folder with the networks' model.safetensors, instead of downloading them

${STATUS_HELP}`;

function settingsOf(args: string[]) {
  const [text, flag] = [{ type: "string" }, { type: "boolean" }] as const;
  const { values, positionals: inputs } = parse(
    args,
    {
      out: text,
      features: text,
      accuracy: text,
      reading: text,
      report: text,
      json: flag,
      data: { ...text, default: DEFAULT_DATA },
      "no-cache": flag,
    },
    HELP,
  );
  if (!inputs.length) throw new UsageError("Name the folders or files to train on.");
  if (!values.out) throw new UsageError("Say where the model goes: --out model.onnx");
  const choice = FEATURE_CHOICES.find((each) => each === values.features);
  if (values.features !== undefined && !choice)
    throw new UsageError(
      `--features must be one of ${FEATURE_CHOICES.join(", ")}, not “${values.features}”.`,
    );
  const percent =
    values.accuracy === undefined ? undefined : Number(values.accuracy.replace(/%$/, ""));
  if (percent !== undefined && !(percent >= 1 && percent < 100))
    throw new UsageError(
      `--accuracy must be a percentage from 1 to below 100, not “${values.accuracy}”.`,
    );
  const outputs = [values.out, values.report].flatMap((path) => (path ? [resolve(path)] : []));
  if (outputs[0] === outputs[1] || inputs.some((path) => outputs.includes(resolve(path))))
    throw new UsageError("--out and --report must each name a file of its own, and not an input.");
  return { ...values, out: values.out, inputs, choice, accuracy: percent && percent / 100 };
}

function show({ stage, features, ...progress }: TrainingProgress): void {
  if (stage === "training") showProgress("Training");
  else showProgress(`Reading photos for the ${features} features`, progress);
}

export async function run(args: string[]): Promise<number> {
  const settings = settingsOf(args);
  warmUp();
  useDataFolder(settings.data);
  const layout = await readLayout(settings.inputs, settings.reading);
  const modelFile = new OutputFile(settings.out);
  const reportFile = settings.report ? new OutputFile(settings.report) : undefined;
  const cache = settings["no-cache"] ? undefined : new DiskCache(settings.data);

  const { onnx, report } = await trainOnPhotos(layout.photos, {
    choice: settings.choice ?? layout.choice ?? DEFAULT_CHOICE,
    accuracy: settings.accuracy ?? layout.accuracy,
    cache: cache?.through,
    onProblem: ({ message }, index) => tell(`${layout.photos[index]?.path}: ${message}`),
    onProgress: show,
  });
  report.unread.unshift(...layout.unread);
  const json = `${JSON.stringify({ ...report, layout: layout.summary, cache: cache?.counts }, null, 2)}\n`;
  modelFile.write(onnx);
  reportFile?.write(json);
  modelFile.finish();
  reportFile?.finish();

  await print(settings.json ? json : `${printable(report.text)}\n`);
  if (cache)
    tell(
      `Features: ${count(cache.counts.computed)} computed, ${count(cache.counts.cached)} from earlier runs.`,
    );
  tell(`Wrote ${settings.out}.`);
  return report.unread.length ? STATUS.someUnread : STATUS.done;
}
