import { type ParseArgsConfig, parseArgs } from "node:util";
import { messageOf } from "../text/format.ts";

export const STATUS = { done: 0, failed: 1, usage: 2, someUnread: 3 };

export const STATUS_HELP = `Exit status: 0 done; 1 failed; 2 wrong usage;
3 done, but some photos could not be read.`;

/** The command line is wrong, or leaves a question open. */
export class UsageError extends Error {}

/** Prints `help` and exits, if that is what the arguments ask for. */
export function parse<const Options extends NonNullable<ParseArgsConfig["options"]>>(
  args: string[],
  options: Options,
  help: string,
) {
  if (args.includes("--help") || args.includes("-h")) {
    process.stdout.write(`${help}\n`);
    process.exit(STATUS.done);
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    // The rest of Node's message is about arguments that start with a dash.
    throw new UsageError(messageOf(error).replace(/ To specify a positional.*/s, ""));
  }
}
