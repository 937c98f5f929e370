#!/usr/bin/env node
// The `whisker-classifier` command. It is bundled into pkg/bin, as deep as this file is, so
// paths relative to a module hold in both places.
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { version } from "../../package.json" with { type: "json" };
import { DEFAULT_PORT, launch } from "../node/launch.ts";

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "whisker-classifier");

const USAGE = `Usage: whisker-classifier [--port NUMBER] [--data FOLDER]

Serves Whisker on this computer alone. The first run gets the course photos and the networks.

  --port NUMBER    default: PORT, or ${DEFAULT_PORT}. Saved projects belong to the port.
  --data FOLDER    where to keep what it gets; default: ${cache}
  --help, --version

  WHISKER_DATA     a folder with the course's two .h5 files, instead of downloading them
  WHISKER_WEIGHTS  a folder with the networks' model.safetensors, instead of downloading them`;

try {
  const { values } = parseArgs({
    options: {
      port: { type: "string", default: process.env.PORT || DEFAULT_PORT },
      data: { type: "string", default: cache },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
  });
  const site = fileURLToPath(new URL("../../dist", import.meta.url));
  if (values.help) console.log(USAGE);
  else if (values.version) console.log(version);
  else await launch(site, values.data, values.port);
} catch (error) {
  console.error(`${(error as Error).message}\nSee whisker-classifier --help.`);
  process.exit(1);
}
