// Has src/layout read a list of files, in each alphabet that their names and tables might be in.
import type { Destination, LayoutProblem, Reading } from "../../pkg/whisker-vision.js";
import { submit } from "../workers/pool.ts";
import { type Alphabet, alphabetsFor, decoded, withSlashes } from "./alphabets.ts";
import { nameOf } from "./file-kinds.ts";
import { cleanName } from "./names.ts";
import { type Plan, type Planned, tally } from "./plan.ts";
import type { SourceFile } from "./source-file.ts";

export type { Destination };

/** A file to be placed, or a photo that its source has labelled or that is in the project. */
export type Item = (SourceFile & { archive?: string }) | Planned;

export interface Proposal {
  /** Best first. */
  readings: Plan[];
  /** Set when the first is only a guess, which the user has to confirm. */
  question?: string;
}

const isPlanned = (item: Item): item is Planned => "source" in item;

function pathOf(item: Item, alphabet?: Alphabet): string {
  const bytes = isPlanned(item) ? undefined : item.legacyPath;
  const path = alphabet && bytes && decoded(bytes, alphabet.names);
  return path ? withSlashes(path) : item.path;
}

const describe = (items: Item[], { hasThePhotos }: Destination, alphabet?: Alphabet) =>
  items.map((item) => {
    const path = pathOf(item, alphabet).toWellFormed();
    if (!isPlanned(item)) return { path, size: item.size, archive: item.archive };
    const label = { class: item.className, test: item.heldOut };
    return { path, size: 0, label: hasThePhotos ? undefined : label };
  });

function planFrom(reading: Reading, items: Item[], alphabet?: Alphabet): Plan {
  const itemAt = (index: number) => items[index] as Item;
  const located = ({ file, reason }: LayoutProblem) => ({
    path: pathOf(itemAt(file), alphabet),
    reason,
  });
  const photos = reading.photos.map(({ file, class: label, heldOut, fromTestSet }): Planned => {
    const item = itemAt(file);
    const path = pathOf(item, alphabet);
    const photo = isPlanned(item)
      ? item
      : { path, name: cleanName(nameOf(path)), source: item.read };
    const className = label === undefined ? undefined : cleanName(label);
    return { ...photo, className, heldOut, ...(fromTestSet && { fromTestSet }) };
  });
  return {
    ...reading,
    photos,
    skipped: reading.skipped.map(located),
    tableProblems: reading.tableProblems.map(located),
  };
}

/** Excel's plain "CSV". UTF-16 has a byte-order mark, which the table reader goes by. */
const isLegacyTable = (path: string, bytes: Uint8Array) =>
  /\.[ct]sv$/i.test(path) &&
  !/^(255,254|254,255)$/.test(bytes.subarray(0, 2).join()) &&
  decoded(bytes, "utf-8") === undefined;

const classesOf = (plan: Plan) => JSON.stringify(tally(plan).classes.map(({ name }) => name));

export async function propose(
  items: Item[],
  destination: Destination,
  signal?: AbortSignal,
): Promise<Proposal> {
  const asked = { urgent: true, signal };
  const listed = describe(items, destination);
  const indices = await submit({ ...asked, work: (remote) => remote.tablesAmong(listed) });
  const tables = await Promise.all(
    Array.from(indices, async (index) => {
      const file = items[index] as SourceFile;
      const bytes = await file.bytes();
      return { bytes, isLegacy: isLegacyTable(file.path, bytes) };
    }),
  );

  async function readIn(alphabet?: Alphabet): Promise<Proposal> {
    const files = alphabet ? describe(items, destination, alphabet) : listed;
    const texts = tables.map(({ bytes, isLegacy }) =>
      alphabet && isLegacy ? new TextEncoder().encode(decoded(bytes, alphabet.tables)) : bytes,
    );
    const { readings, question } = await submit({
      ...asked,
      work: (remote) => remote.readLayout(files, indices, texts, destination),
    });
    return { readings: readings.map((each) => planFrom(each, items, alphabet)), question };
  }

  const legacyNames = items.flatMap((item) => (isPlanned(item) ? [] : (item.legacyPath ?? [])));
  const legacyTables = tables.filter(({ isLegacy }) => isLegacy).map(({ bytes }) => bytes);
  if (legacyNames.length + legacyTables.length === 0) return readIn();

  const [likeliest, ...others] = alphabetsFor(legacyNames, legacyTables);
  const proposal = await readIn(likeliest);
  const [best, ...rest] = proposal.readings as [Plan, ...Plan[]];
  if (!likeliest || /^\p{ASCII}*$/u.test(classesOf(best))) return proposal;
  const inAlphabet = (plan: Plan, { id, title }: Alphabet) => ({
    ...plan,
    id: `${plan.id}@${id}`,
    description: `The names are ${title}`,
  });
  const spellings = new Map([[classesOf(best), inAlphabet(best, likeliest)]]);
  for (const alphabet of others) {
    const [plan] = (await readIn(alphabet)).readings as [Plan];
    if (!spellings.has(classesOf(plan))) spellings.set(classesOf(plan), inAlphabet(plan, alphabet));
  }
  if (spellings.size === 1) return proposal;
  const doubt = "The files do not say which alphabet the names are in. Which names are right?";
  return {
    readings: [...spellings.values(), ...rest],
    question: [proposal.question, doubt].filter(Boolean).join(" "),
  };
}
