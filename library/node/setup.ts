/** A failure that the user can mend, shown without a stack trace. */
export class SetupError extends Error {
  override name = "SetupError";
}

export function announce(step: string): void {
  console.log(`» ${step}`);
}
