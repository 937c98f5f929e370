// Two classes of photos become a converted set.
import { hashOf } from "../../../library/import/project-file.ts";
import { readPhotos } from "../../../library/photos/read.ts";
import type { Progress } from "../../../library/photos/types.ts";
import { counted } from "../../../library/text/format.ts";
import { Dataset } from "../../../pkg/whisker.js";
import { startLesson } from "../lesson-module.ts";
import { SIDE } from "../types.ts";
import type { Candidate, Collection } from "./collections.ts";
import { mix, shortlist, split } from "./split.ts";

type Read = Candidate & { rgb: Uint8Array };

function joined(classes: Read[][]) {
  const mixed = mix(classes);
  const pixels = new Uint8Array(mixed.length * SIDE * SIDE * 3);
  for (const [at, { photo }] of mixed.entries()) pixels.set(photo.rgb, at * photo.rgb.length);
  return { pixels, labels: mixed.map(({ label }) => label) };
}

/** `names` are those of labels 0 and 1. The notes are sentences for the user. */
export async function buildSet(
  { classes }: Collection,
  names: [string, string],
  signal: AbortSignal,
  onProgress: (progress: Progress) => void,
): Promise<{ file: Blob; notes: string[] }> {
  const chosen = names.map((name) => shortlist(classes.get(name) ?? []));
  const pixelsOf = new Map<Candidate, Uint8Array>();
  let unreadable = 0;
  await readPhotos(chosen.flat(), {
    features: ["pixels"],
    seen: true,
    signal,
    onProgress,
    source: (photo) => photo.source(),
    onPhoto: (photo, { seen }) => seen && pixelsOf.set(photo, seen.pixels.rgb),
    onProblem: () => unreadable++,
  });

  const hashes = new Set<string>();
  const isNew = (rgb: Uint8Array) => hashes.size < hashes.add(hashOf(rgb)).size;
  const splits = chosen.map((photos, label) => {
    const read = photos.flatMap((photo) => {
      const rgb = pixelsOf.get(photo);
      return rgb && isNew(rgb) ? { ...photo, rgb } : [];
    });
    if (read.length < 2)
      throw new Error(`“${names[label]}” needs at least two different photos that can be read.`);
    return split(read);
  });

  await startLesson();
  const [train, test] = [splits.map(({ train }) => train), splits.map(({ test }) => test)];
  const set = Dataset.fromPhotos(joined(train), joined(test), names, SIDE);
  const file = new Blob([set.toBytes() as Uint8Array<ArrayBuffer>]);
  set.free();

  const copies = pixelsOf.size - hashes.size;
  const learnt = new Set(train.flat().map(({ recording }) => recording));
  const notes = [
    unreadable > 0 && `${counted(unreadable, "file")} could not be read.`,
    copies > 0 && `${counted(copies, "exact copy", "exact copies")} left out.`,
    test.flat().some(({ recording }) => recording && learnt.has(recording)) &&
      "The test photos share a recording with the training photos, so the test score will flatter.",
  ];
  return { file, notes: notes.filter((note) => note !== false) };
}
