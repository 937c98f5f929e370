import {
  closeSync,
  fsyncSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { causeOf } from "./terminal.ts";

const unfinished = new Set<string>();
let partials = 0;

process.on("exit", () => {
  for (const path of unfinished) rmSync(path, { force: true });
});

/** A hidden name beside `path`, for a file that is removed unless it is `putInPlace`. */
export function partialBeside(path: string): string {
  const partial = join(dirname(path), `.whisker-${process.pid}-${++partials}.partial`);
  unfinished.add(partial);
  return partial;
}

export function putInPlace(partial: string, path: string): void {
  renameSync(partial, path);
  unfinished.delete(partial);
}

/** A file that appears whole or not at all. Make it before the work, so that a bad path fails early. */
export class OutputFile {
  readonly #name: string;
  readonly #path: string;
  /** Undefined for a device or a pipe, which must not be replaced. */
  readonly #partial: string | undefined;
  readonly #descriptor: number;

  constructor(name: string) {
    this.#name = name;
    try {
      const old = statSync(name, { throwIfNoEntry: false });
      this.#path = old?.isFile() ? realpathSync(name) : name;
      if (!old) mkdirSync(dirname(name), { recursive: true });
      this.#partial = !old || old.isFile() ? partialBeside(this.#path) : undefined;
      this.#descriptor = openSync(this.#partial ?? name, "w", old && old.mode & 0o777);
    } catch (error) {
      throw this.#failure(error);
    }
  }

  write(part: string | Uint8Array): this {
    try {
      writeFileSync(this.#descriptor, part);
      return this;
    } catch (error) {
      throw this.#failure(error);
    }
  }

  finish(): void {
    try {
      if (this.#partial) fsyncSync(this.#descriptor);
      closeSync(this.#descriptor);
      if (this.#partial) putInPlace(this.#partial, this.#path);
    } catch (error) {
      throw this.#failure(error);
    }
  }

  #failure(cause: unknown): Error {
    return new Error(`Cannot write ${this.#name}: ${causeOf(cause)}.`, { cause });
  }
}
