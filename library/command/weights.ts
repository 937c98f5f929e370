import { join } from "node:path";
import { NETWORK_NAMES, NETWORKS } from "../networks.ts";
import { DEFAULT_DATA, useDataFolder, weightsOf } from "../photos/weights.node.ts";
import { parse, STATUS, UsageError } from "./arguments.ts";
import { OutputFile } from "./output.ts";
import { tell } from "./terminal.ts";

const HELP = `Usage: whisker-classifier weights FOLDER

Puts the networks' files in FOLDER, for the "weights" option of the library's train.

  --data FOLDER    where downloads are kept; default: ${DEFAULT_DATA}

  WHISKER_WEIGHTS  a folder with the networks' model.safetensors, instead of downloading them`;

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parse(args, { data: { type: "string" } }, HELP);
  const [folder, extra] = positionals;
  if (!folder || extra) throw new UsageError("Name one folder to put the weights in.");
  useDataFolder(values.data ?? DEFAULT_DATA);
  for (const name of NETWORK_NAMES) {
    const path = join(folder, NETWORKS[name].served.file);
    new OutputFile(path).write(await weightsOf(name)).finish();
    tell(`Wrote ${path}.`);
  }
  return STATUS.done;
}
