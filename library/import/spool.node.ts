import { mkdtempSync, openAsBlob, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

let folder: string | undefined;
let files = 0;

function newFolder(): string {
  const made = mkdtempSync(join(tmpdir(), "whisker-"));
  process.on("exit", () => rmSync(made, { recursive: true, force: true }));
  return made;
}

/** Keeps a stream's bytes for reading in any order, in a file that goes when the process ends. */
export async function spool(stream: ReadableStream<Uint8Array>): Promise<Blob> {
  folder ??= newFolder();
  const path = join(folder, String(files++));
  await writeFile(path, stream as unknown as AsyncIterable<Uint8Array>);
  return openAsBlob(path);
}
