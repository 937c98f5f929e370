import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { version } from "../../package.json" with { type: "json" };
import { inPackage } from "../files.node.ts";
import { NETWORKS } from "../networks.ts";
import { writeWhole } from "../node/download.ts";
import { DEFAULT_PORT, launch, portProblem } from "../node/launch.ts";
import { DEFAULT_DATA } from "../photos/weights.node.ts";
import { parse, UsageError } from "./arguments.ts";

const HELP = `Usage: whisker-classifier [--port NUMBER] [--data FOLDER]
       whisker-classifier train PHOTOS... --out model.onnx
       whisker-classifier sort PHOTOS... --model model.onnx [--out answers.csv]
       whisker-classifier weights FOLDER

train, sort and weights each have a --help of their own. Without them, this serves Whisker on this
computer alone. The first run gets the course photos and the sharp network.

  --port NUMBER    default: PORT, or ${DEFAULT_PORT}. Saved projects belong to the port.
  --data FOLDER    where to keep what it gets; default: ${DEFAULT_DATA}
  --help, --version

  WHISKER_DATA     a folder with the course's two .h5 files, instead of downloading them
  WHISKER_WEIGHTS  a folder with the networks' model.safetensors, instead of downloading them`;

/** The page looks for `fast` among its data, and the package's copy saves a download. */
async function unpackWeights(data: string): Promise<void> {
  const { file } = NETWORKS.fast.served;
  const [packaged, served] = [new URL(inPackage(file)), join(data, "weights", file)];
  if (existsSync(packaged) && !existsSync(served)) await writeWhole(served, readFileSync(packaged));
}

export async function run(args: string[]): Promise<undefined> {
  const { values, positionals } = parse(
    args,
    {
      port: { type: "string", default: process.env.PORT || DEFAULT_PORT },
      data: { type: "string", default: DEFAULT_DATA },
      version: { type: "boolean" },
    },
    HELP,
  );
  if (positionals.length)
    throw new UsageError(
      `“${positionals[0]}” is not a command. There are train, sort and weights.`,
    );
  if (values.version) return void console.log(version);
  const problem = portProblem(values.port);
  if (problem) throw new UsageError(problem);
  await unpackWeights(values.data);
  await launch(fileURLToPath(new URL("../../dist", import.meta.url)), values.data, values.port);
}
