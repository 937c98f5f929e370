#!/usr/bin/env node
// The `whisker-classifier` command. It is bundled into pkg/bin, as deep as this file is, so
// paths relative to a module hold in both places.
import { constants } from "node:os";
import { format } from "node:util";
import { messageOf } from "../text/format.ts";
import { STATUS, UsageError } from "./arguments.ts";
import { tell } from "./terminal.ts";

/** Each loads only when it is asked for, which keeps the start quick. */
const SUBCOMMANDS = new Map<string, () => Promise<{ run(args: string[]): Promise<number> }>>([
  ["train", () => import("./train.ts")],
  ["sort", () => import("./sort.ts")],
  ["weights", () => import("./weights.ts")],
]);

async function main([name = "", ...rest]: string[]): Promise<number | undefined> {
  const load = SUBCOMMANDS.get(name);
  if (!load) return (await import("./serve.ts")).run(process.argv.slice(2));
  // A download's messages must not land in the middle of the line of progress.
  console.error = (...parts) => tell(format(...parts));
  // Unlike death by a signal, an exit removes half-written files.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  // A reader such as `head` may leave early.
  process.stdout.on("error", ({ code, message }) => {
    if (code !== "EPIPE") tell(message);
    process.exit(code === "EPIPE" ? STATUS.done : STATUS.failed);
  });
  return (await load()).run(rest);
}

try {
  process.exitCode = await main(process.argv.slice(2));
} catch (error) {
  tell(messageOf(error));
  if (!(error instanceof UsageError)) process.exit(STATUS.failed);
  const name = SUBCOMMANDS.has(process.argv[2] ?? "") ? `${process.argv[2]} ` : "";
  tell(`See whisker-classifier ${name}--help.`);
  process.exit(STATUS.usage);
}
