// Finds the class folders in a tree of files, however it is wrapped.

import type { Entry } from "./entry.ts";
import { cleanName } from "./names.ts";
import { type Plan, planOf } from "./plan.ts";
import { isSystemFile } from "./system-files.ts";

const SIDE_FILE =
  /(^|\/)(readme|licen[cs]e|copying)$|\.(txt|md|[ct]sv|jsonl?|xml|xmp|aae|ya?ml|html?|pdf|docx?|xlsx?|py|ipynb|m|mat|npy|npz|pkl|h5|tflite|bin|zip|mp4|mov|avi)$/i;

const splitNamed = (words: string) =>
  new RegExp(`^(seg_)?(${words})([-_ ]?(set|data|images|\\d+))?$`, "i");
const TRAINING = splitNamed("train|training");
const HELD_OUT = splitNamed("test|testing|val|valid|validation|eval|holdout");

/** Deeper folders count as part of the one above. */
const MAX_DEPTH = 32;

/** Only the layout goes by names. Whether a file is a photo is for its bytes to say. */
export const mayBePhoto = (path: string): boolean => !SIDE_FILE.test(path);

interface Folder {
  name: string;
  files: Entry[];
  children: Map<string, Folder>;
  /** Likely photos here and below. */
  weight: number;
}

interface Placed {
  entry: Entry;
  folder: Folder | undefined;
  heldOut: boolean;
  /** Whether `folder` is only the nearest name, for want of a class folder. */
  loose: boolean;
}

const newFolder = (name: string): Folder => ({ name, files: [], children: new Map(), weight: 0 });
const partsOf = (path: string) => path.split("/").filter((part) => !/^\.{0,2}$/.test(part));
const { compare } = new Intl.Collator("en", { numeric: true });

function treeOf(entries: Entry[]): Folder {
  const root = newFolder("");
  for (const entry of entries) {
    const weight = Number(mayBePhoto(entry.path));
    let folder = root;
    root.weight += weight;
    for (const part of partsOf(entry.path).slice(0, -1).slice(0, MAX_DEPTH)) {
      const name = part.normalize();
      const child = folder.children.get(name) ?? newFolder(name);
      folder.children.set(name, child);
      child.weight += weight;
      folder = child;
    }
    folder.files.push(entry);
  }
  return root;
}

const subfolders = (folder: Folder) => [...folder.children.values()];
const isSplit = ({ name }: Folder) => TRAINING.test(name) || HELD_OUT.test(name);

/** "train" may be the vehicle: it is a split beside a test folder, or when it holds only folders. */
const hasSplits = (folder: Folder) =>
  [TRAINING, HELD_OUT].every((split) => subfolders(folder).some(({ name }) => split.test(name)));

const isSplitOfClasses = (folder: Folder) =>
  isSplit(folder) && folder.children.size > 1 && !folder.files.some(({ path }) => mayBePhoto(path));

function* everythingIn(folder: Folder, place: Omit<Placed, "entry">): Generator<Placed> {
  for (const entry of folder.files) yield { entry, ...place };
  for (const child of subfolders(folder)) {
    const heldOut = place.heldOut || (HELD_OUT.test(child.name) && hasSplits(folder));
    yield* everythingIn(child, { ...place, heldOut });
  }
}

function* classesIn(folder: Folder, heldOut: boolean, above?: Folder): Generator<Placed> {
  const named = folder.name === "" || (isSplit(folder) && above) ? above : folder;
  const here = { folder: named, heldOut, loose: named !== folder || isSplit(folder) || !named };
  const filled = subfolders(folder).filter((child) => child.weight > 0);
  const below = filled.reduce((sum, child) => sum + child.weight, 0);
  const holdsItsOwn = folder.weight - below > below && folder.name !== "" && !hasSplits(folder);
  if (filled.length === 0 || holdsItsOwn) return yield* everythingIn(folder, here);

  for (const entry of folder.files) yield { entry, ...here, loose: true };
  const wraps = filled.length === 1;
  const splits = hasSplits(folder) || filled.some(isSplitOfClasses);
  for (const child of subfolders(folder)) {
    if (splits ? isSplit(child) : wraps && child.weight > 0) {
      yield* classesIn(child, isSplit(child) ? HELD_OUT.test(child.name) : heldOut, named);
    } else if (splits || wraps) {
      yield* everythingIn(child, { ...here, loose: true });
    } else {
      yield* everythingIn(child, { folder: child, heldOut, loose: false });
    }
  }
}

/** What a garbled folder's name might say, from the same place in the other spellings of a path. */
function guessesFor({ entry, folder }: Placed): string[] | undefined {
  if (!entry.spellings || !folder || /^[ -$&-~]*$/.test(folder.name)) return undefined;
  const depth = partsOf(entry.path.normalize()).indexOf(folder.name);
  return [...new Set(entry.spellings().flatMap((path) => partsOf(path)[depth] ?? []))];
}

const plannedFile = (entry: Entry, className: string, heldOut = false) => ({
  path: entry.path,
  name: cleanName(partsOf(entry.path).at(-1) ?? ""),
  className,
  heldOut,
  source: () => entry.read(),
});

/** Every file for one class, whatever folders it is in. */
export function planFiles(entries: Entry[]): Plan {
  const wanted = entries.filter(({ path }) => !isSystemFile(path));
  const plan = planOf(wanted.map((entry) => plannedFile(entry, "")));
  return { ...plan, systemFiles: entries.length - wanted.length };
}

/** Each class folder is a class. Where there are none, all photos go to one called `looseName`. */
export function planFolders(entries: Entry[], looseName: string): Plan {
  const plan = planOf();
  const wanted = entries.filter(({ path }) => {
    if (isSystemFile(path)) plan.systemFiles++;
    else if (/(^|\/)\.[a-z_][^/]*\//.test(path)) {
      plan.skipped.push({ path, reason: "It is in a hidden folder." });
    } else return true;
    return false;
  });
  const placed = [...classesIn(treeOf(wanted), false)];
  const hasClasses = placed.some(({ loose }) => !loose);
  for (const each of placed) {
    const { entry, folder, heldOut, loose } = each;
    if (loose && hasClasses) {
      const reason = mayBePhoto(entry.path) ? "It is not in a class folder." : "It is not a photo.";
      plan.skipped.push({ path: entry.path, reason });
      continue;
    }
    const className = cleanName(folder?.name ?? looseName);
    plan.photos.push(plannedFile(entry, className, heldOut));
    const guesses = plan.garbled.has(className) ? undefined : guessesFor(each);
    if (guesses) plan.garbled.set(className, guesses);
  }
  // Training photos first: of two that are the same, the held-out one is the duplicate.
  plan.photos.sort(
    (a, b) =>
      Number(a.heldOut) - Number(b.heldOut) ||
      compare(a.className ?? "", b.className ?? "") ||
      compare(a.path, b.path),
  );
  return plan;
}
