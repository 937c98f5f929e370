/** A refusal with a reason, as the wasm modules throw too. `kind` is stable; the message is for people. */
export class WhiskerError extends Error {
  override name = "WhiskerError";
  readonly kind: string;

  constructor(kind: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

/** True for a refusal, wherever it was thrown, and false for a crash. */
export const isRefusal = (error: unknown): error is WhiskerError =>
  error instanceof Error && typeof (error as WhiskerError).kind === "string";
