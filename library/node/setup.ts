/** A failure that the user can mend, shown without a stack trace. */
export class SetupError extends Error {
  override name = "SetupError";
}

let print = (line: string) => console.log(line);

/** Tells of progress, on standard output unless that has been given up. */
export const report = (line: string): void => print(line);

/** For the library and the subcommands, where standard output is for results alone. */
export function reportOnStandardError(): void {
  print = (line) => console.error(line);
}

export const announce = (step: string): void => report(`» ${step}`);
