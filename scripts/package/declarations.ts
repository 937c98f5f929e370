import { cpSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { run } from "../setup/shell.ts";

const EMITTED = "target/declarations/library";

/** Puts in `pkg/` the library's public types, and none of the declarations that they do not need. */
export function writeDeclarations(): void {
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--project", "library"]);
  const needed = new Set(["index.d.ts", "node.d.ts"]);
  for (const file of needed) {
    cpSync(join(EMITTED, file), join("pkg", file));
    for (const [, module] of readFileSync(join(EMITTED, file), "utf8").matchAll(/"(\..+?)\.ts"/g))
      needed.add(join(dirname(file), `${module}.d.ts`));
  }
}
