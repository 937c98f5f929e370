// Makes a script that needs no other file. The page does this on export, and the build for `pkg/`.
import type { Bytes } from "../bytes.ts";
import { pack } from "./packing.ts";

export interface EngineFiles {
  worker: Bytes;
  vision: Bytes;
  libheif: Bytes;
}

/** What files.ts finds as `ENGINE`: the worker's code, and the two wasm modules, packed. */
export type Engine = Record<keyof EngineFiles, string>;

/** A JavaScript literal that no text in it can break out of, even inside a `script` element. */
export const literal = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");

/** `code` is one of the scripts that scripts/package/standalone.ts builds. */
export async function withEngine(code: string, files: EngineFiles): Promise<string> {
  const [vision, libheif] = await Promise.all([pack(files.vision), pack(files.libheif)]);
  const engine: Engine = { worker: new TextDecoder().decode(files.worker), vision, libheif };
  return `((ENGINE) => {\n${code}\n})(${literal(engine)});\n`;
}

const NOTICE =
  "/*! Whisker, under the MIT licence. It holds libheif (LGPL 3) and other work: see notices.txt. */";

/** The name of the file that `scriptTag` gives the text of. */
export const SCRIPT_NAME = "whisker-classifier.js";

/** The byte-order mark tells a browser the encoding where the page does not. */
export const scriptTag = async (code: string, files: EngineFiles): Promise<string> =>
  `\uFEFF${NOTICE}\n${await withEngine(code, files)}`;
