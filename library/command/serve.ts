import { fileURLToPath } from "node:url";
import { version } from "../../package.json" with { type: "json" };
import { DEFAULT_PORT, launch } from "../node/launch.ts";
import { DEFAULT_DATA } from "../photos/weights.node.ts";
import { parse, UsageError } from "./arguments.ts";

const HELP = `Usage: whisker-classifier [--port NUMBER] [--data FOLDER]
       whisker-classifier train PHOTOS... --out model.onnx
       whisker-classifier sort PHOTOS... --model model.onnx [--out answers.csv]
       whisker-classifier weights FOLDER

train, sort and weights each have a --help of their own. Without them, this serves Whisker on this
computer alone. The first run gets the course photos and the networks.

  --port NUMBER    default: PORT, or ${DEFAULT_PORT}. Saved projects belong to the port.
  --data FOLDER    where to keep what it gets; default: ${DEFAULT_DATA}
  --help, --version

  WHISKER_DATA     a folder with the course's two .h5 files, instead of downloading them
  WHISKER_WEIGHTS  a folder with the networks' model.safetensors, instead of downloading them`;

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
  if (values.version) console.log(version);
  else
    await launch(fileURLToPath(new URL("../../dist", import.meta.url)), values.data, values.port);
}
