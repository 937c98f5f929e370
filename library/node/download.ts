import { createHash } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import retry, { AbortError } from "p-retry";
import { SetupError } from "../../scripts/setup/shell.ts";

export interface PinnedFile {
  name: string;
  sha256: string;
}

const SILENCE_MS = { beforeAnswer: 4_000, inBody: 30_000 };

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

/** One attempt. A host that is absent or refuses is final; a broken transfer is worth another. */
async function transfer(url: string, name: string, patienceMs: number): Promise<Buffer> {
  const { host } = new URL(url);
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), patienceMs);
  try {
    const response = await fetch(url, { signal: stop.signal }).catch(() => {
      throw new AbortError(`${host} cannot be reached`);
    });
    if (!response.ok) {
      const Failure = response.status >= 500 || response.status === 429 ? Error : AbortError;
      throw new Failure(`${host} answered ${response.status}`);
    }
    const total = Number(response.headers.get("content-length"));
    const chunks: Uint8Array[] = [];
    let received = 0;
    let tenthsShown = 0;
    try {
      for await (const chunk of response.body ?? []) {
        clearTimeout(timer);
        timer = setTimeout(() => stop.abort(), SILENCE_MS.inBody);
        chunks.push(chunk);
        received += chunk.length;
        const tenths = total ? Math.min(10, Math.floor((10 * received) / total)) : 0;
        if (tenths > tenthsShown)
          console.log(`  ${name}: ${tenths * 10}% of ${(total / 1e6).toFixed(1)} MB`);
        tenthsShown = tenths;
      }
    } catch {
      throw new Error(`${host} broke off after ${received} bytes`);
    }
    return Buffer.concat(chunks);
  } finally {
    clearTimeout(timer);
  }
}

/** Downloads a pinned file from the first address that has it, with progress and retries. */
export async function downloadPinned(
  urls: string[],
  file: PinnedFile,
  patienceMs = SILENCE_MS.beforeAnswer,
): Promise<Buffer> {
  const causes = new Set<string>();
  for (const url of urls) {
    try {
      const bytes = await retry(() => transfer(url, file.name, patienceMs), {
        retries: 3,
        minTimeout: 250,
      });
      return checked(bytes, file, "the download");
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
