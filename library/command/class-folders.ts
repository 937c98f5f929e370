import { constants, existsSync, mkdirSync } from "node:fs";
import { copyFile, readFile, stat, utimes } from "node:fs/promises";
import { join, posix } from "node:path";
import { safeFileName, splitExtension } from "../text/file-names.ts";
import { classFolders, type Sorted } from "../text/sorted.ts";
import { partialBeside, putInPlace } from "./output.ts";
import { causeOf } from "./terminal.ts";
import type { Found } from "./walk.ts";

async function isSameFile(path: string, { file }: Found): Promise<boolean> {
  if ((await stat(path)).size !== file.size) return false;
  return (await readFile(path)).equals(await readFile(file.location));
}

/** Copies photos into a folder for each class, one at a time. It replaces no file. */
export class ClassFolders {
  readonly #root: string;
  readonly #folderOf: (answer: Sorted) => string;
  /** For each name that has clashed, the number to try next. */
  readonly #numbers = new Map<string, number>();

  constructor(root: string, labels: readonly string[]) {
    this.#root = root;
    this.#folderOf = classFolders(labels);
    try {
      mkdirSync(root, { recursive: true });
    } catch (error) {
      throw new Error(`Cannot make the folder ${root}: ${causeOf(error)}.`);
    }
  }

  async add(photo: Found, answer: Sorted): Promise<void> {
    const folder = join(this.#root, this.#folderOf(answer));
    try {
      mkdirSync(folder, { recursive: true });
      const path = await this.#freePath(folder, photo);
      if (!path) return;
      const partial = partialBeside(path);
      await copyFile(photo.file.location, partial, constants.COPYFILE_FICLONE);
      const { atime, mtime } = await stat(photo.file.location);
      // People order photos by date, but not every disk lets them set one.
      await utimes(partial, atime, mtime).catch(() => {});
      putInPlace(partial, path);
    } catch (error) {
      throw new Error(`Cannot copy ${photo.path} to ${folder}: ${causeOf(error)}.`);
    }
  }

  /** "a.jpg", or else "a (2).jpg" and so on. Undefined if an earlier run has copied the photo. */
  async #freePath(folder: string, photo: Found): Promise<string | undefined> {
    const name = safeFileName(posix.basename(photo.path));
    const [stem, extension] = splitExtension(name);
    const plain = join(folder, name);
    for (let number = this.#numbers.get(plain) ?? 1; ; number++) {
      const path = number === 1 ? plain : join(folder, `${stem} (${number})${extension}`);
      if (number > 1) this.#numbers.set(plain, number + 1);
      if (!existsSync(path)) return path;
      if (await isSameFile(path, photo)) return undefined;
    }
  }
}
