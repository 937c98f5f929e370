// The files under the paths of a command line, one at a time, in the order of their names.
import { readdirSync, type Stats, statSync } from "node:fs";
import { basename, resolve, sep } from "node:path";
import { isSystemFile } from "../import/file-kinds.ts";
import { DiskFile } from "./disk-file.ts";
import { causeOf } from "./terminal.ts";

export interface Found {
  /** From the given folder's own name on, as the page has it: "pets/cats/1.jpg". */
  path: string;
  file: DiskFile;
}

export interface Unlisted {
  path: string;
  reason: string;
}

const identityOf = ({ dev, ino }: Stats) => `${dev}:${ino}`;

/** `closed` has the folders not to enter: those above this one, which a link may lead back to. */
function* walkFrom(location: Buffer, path: string, closed: string[]): Generator<Found | Unlisted> {
  let stats: Stats;
  let names: string[] = [];
  try {
    stats = statSync(location);
    // Latin-1 keeps the bytes of any name, in any encoding.
    if (stats.isDirectory() && !closed.includes(identityOf(stats)))
      names = readdirSync(location, "latin1").sort();
  } catch (error) {
    yield { path, reason: `It cannot be opened: ${causeOf(error)}.` };
    return;
  }
  if (stats.isFile()) yield { path, file: new DiskFile(location, stats.size) };
  for (const name of names) {
    const bytes = Buffer.from(name, "latin1");
    const child = `${path}/${bytes}`;
    if (name.startsWith(".") || isSystemFile(String(bytes))) continue;
    const inside = Buffer.concat([location, Buffer.from(sep), bytes]);
    yield* walkFrom(inside, child, [...closed, identityOf(stats)]);
  }
}

function statGiven(path: string): Stats {
  try {
    return statSync(path);
  } catch (error) {
    throw new Error(`Cannot open ${path}: ${causeOf(error)}.`);
  }
}

/** Leaves out hidden and system files, and the folder `except`. Throws at once if a path is missing. */
export function walk(given: string[], except?: string): Iterable<Found | Unlisted> {
  const roots = [...new Map(given.map((path) => [resolve(path), path])).values()];
  for (const path of roots) statGiven(path);
  const names = roots.map((path) => basename(resolve(path)));
  const namesDiffer = new Set(names).size === names.length;
  return {
    *[Symbol.iterator]() {
      const closed = except ? [identityOf(statGiven(except))] : [];
      for (const [index, path] of roots.entries()) {
        const shown = namesDiffer
          ? (names[index] as string)
          : path.split(sep).filter(Boolean).join("/");
        yield* walkFrom(Buffer.from(path), shown, closed);
      }
    },
  };
}
