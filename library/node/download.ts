import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import type { OnProgress } from "./http.ts";
import { report, SetupError } from "./setup.ts";

export interface PinnedFile {
  name: string;
  sha256: string;
}

export function checked(bytes: Buffer, file: PinnedFile, origin: string): Buffer {
  const found = createHash("sha256").update(bytes).digest("hex");
  if (found === file.sha256) return bytes;
  throw new SetupError(
    `${origin} is not the pinned ${file.name}: its SHA-256 is ${found}, not ${file.sha256}.`,
  );
}

/** Reads a pinned file that the user already has. */
export async function readPinned(path: string, file: PinnedFile): Promise<Buffer> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(`Cannot read ${path} (${error.code}).`);
  });
  return checked(bytes, file, path);
}

function printTenths(name: string): OnProgress {
  let shown = 0;
  return (received, total) => {
    const tenths = total ? Math.floor((10 * received) / total) : 0;
    if (tenths > shown) report(`  ${name}: ${tenths * 10}% of ${(total / 1e6).toFixed(1)} MB`);
    shown = tenths;
  };
}

/** Downloads a pinned file from the first address that has it, with progress and retries. */
export async function downloadPinned(urls: string[], file: PinnedFile): Promise<Buffer> {
  // Most runs download nothing, and need not load an HTTP client.
  const { download } = await import("./http.ts");
  const causes = new Set<string>();
  for (const url of urls) {
    try {
      return checked(await download(url, printTenths(file.name)), file, "the download");
    } catch (error) {
      causes.add((error as Error).message.replace(/\.$/, ""));
    }
  }
  throw new SetupError(`Cannot download ${file.name}: ${[...causes].join("; ")}.`);
}

/** Writes a file so that an interruption leaves all of it or none. */
export async function writeWhole(path: string, bytes: Uint8Array): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await mkdir(dirname(path), { recursive: true });
  await writeFile(partial, bytes);
  await rename(partial, path);
}
