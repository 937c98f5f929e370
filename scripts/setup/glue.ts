import { readFileSync, writeFileSync } from "node:fs";

const THROW = "throw new Error(getStringFromWasm0(arg0, arg1));";

const WITH_KIND = `
function withKind(message) {
    const isFreed = message === "null pointer passed to rust";
    const error = new Error(isFreed ? "This object has been freed." : message);
    // Any other message that reaches this point tells of a crash, which has no kind.
    const kind = isFreed ? "Freed" : message.startsWith("expected instance of") && "BadArgument";
    return kind ? Object.assign(error, { name: "WhiskerError", kind }) : error;
}
`;

/** wasm-bindgen's own checks throw bare errors, and offer no hook. This gives them a `kind` too. */
export function addErrorKinds(path: string): void {
  const glue = readFileSync(path, "utf8");
  if (!glue.includes(THROW)) throw new Error(`${path} no longer throws as expected.`);
  const mended = glue
    .replace(THROW, THROW.replace("new Error", "withKind"))
    .replace("new Error(`expected instance of", "withKind(`expected instance of");
  writeFileSync(path, mended + WITH_KIND);
}
