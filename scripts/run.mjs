// Runs a TypeScript script, first installing the packages that it needs. Plain JavaScript,
// because on a fresh clone nothing can read TypeScript yet.
import { execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const stamp = "node_modules/.whisker-lock";
const lock = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== lock) {
  console.log("» Installing packages");
  // npm hands its own options down to the scripts that it runs, as in `npm pack --dry-run`.
  const here = "--prefix=. --global=false --location=project --dry-run=false";
  execSync(`npm ci --ignore-scripts --include=dev --include=optional ${here}`, {
    stdio: "inherit",
  });
  writeFileSync(stamp, lock);
}

const [script = ""] = process.argv.splice(2, 1);
const { register } = await import("tsx/esm/api");
register();
try {
  await import(pathToFileURL(script).href);
} catch (error) {
  console.error(
    error instanceof Error && error.name === "SetupError" ? `\n${error.message}` : error,
  );
  process.exit(1);
}
