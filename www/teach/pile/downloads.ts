// The labels as files. Each holds the project as it is once the model has caught up with it.
import { computed, effect } from "@preact/signals";
import { nameOf } from "../../../library/import/file-kinds.ts";
import { zipByReference } from "../../../library/import/zip/write.ts";
import { toCsv } from "../../../library/text/csv.ts";
import { safeFileName, splitExtension, uniqueNames } from "../../../library/text/file-names.ts";
import { counted } from "../../../library/text/format.ts";
import { classFolders, SORTED_COLUMNS, sortedRow } from "../../../library/text/sorted.ts";
import { hasKinds } from "../../../library/training/task.ts";
import type { Watching } from "../../../library/workers/pace.ts";
import type { PileFile } from "../../project/contents.ts";
import { cacheRevision, measured } from "../../project/feature-cache.ts";
import { originalOf } from "../../project/originals.ts";
import { toGuess } from "../../project/pile.ts";
import { classById, type Photo, photos, projectName, whileOpen } from "../../project/store.ts";
import { whileBusy } from "../../status.ts";
import { download } from "../../ui/download.ts";
import { showToast } from "../../ui/toast.ts";
import { stage } from "../model/stage.ts";
import { answerKinds } from "../model/state.ts";
import { Packing } from "../parts/packing.tsx";
import { demands, type Guess, guessFor, isCurrent, isGuessing } from "./guesses.ts";
import { settleAnswer } from "./questions.ts";

const fileName = (ending: string) => safeFileName(`${projectName.value} ${ending}`);
const className = (id = "") => classById.value.get(id)?.name ?? "";

const isCatchingUp = computed(
  () => isGuessing.value || ["studying", "training", "validating"].includes(stage.value),
);

/** Resolves to false if the project is closed first. */
async function caughtUp(): Promise<boolean> {
  const open = whileOpen();
  settleAnswer();
  demands.value++;
  let stop = () => {};
  await new Promise<void>((resolve) => {
    stop = effect(() => void (isCatchingUp.value || resolve()));
  });
  stop();
  demands.value--;
  return !open.aborted;
}

function currentGuess(photo: Photo): Guess | undefined {
  const guess = guessFor(photo);
  return isCurrent(guess) ? guess : undefined;
}

const probabilityOf = (guess: Guess | undefined, classId: string) =>
  guess?.answer.probabilities[guess.classIds.indexOf(classId)];

/** Each file that a photo stands for: its own, and its duplicates that were given to the pile. */
const pathsOf = ({ path, pileFiles = [] }: Photo) => [
  ...new Set([path, ...pileFiles.map((file) => file.path)]),
];

function labelOf(photo: Photo) {
  const guess = currentGuess(photo);
  if (photo.labelSource === "accepted" && photo.classId) {
    const probability = probabilityOf(guess, photo.classId);
    return { label: className(photo.classId), probability, unsure: false, source: "accepted" };
  }
  if (photo.classId)
    return { label: className(photo.classId), probability: 1, unsure: false, source: "given" };
  if (!guess) return { label: "", probability: undefined, unsure: true, source: "none" };
  const { classId, probability, answer } = guess;
  return { label: className(classId), probability, unsure: answer.unsure, source: "guessed" };
}

function warnOfBlanks(blanks: number): void {
  if (blanks === 0) return;
  const text = `The file has no label for ${counted(blanks, "photo")}, which the model could not guess yet.`;
  showToast({ text, tone: "warning", topic: "blanks", testId: "blank-labels" });
}

/** Every photo's label, and where that came from. */
export const downloadLabels = (): Promise<void> =>
  whileBusy(async () => {
    if (!(await caughtUp())) return;
    const rows = photos.value.flatMap((photo) => {
      const { label, probability, unsure, source } = labelOf(photo);
      const shown = probability === undefined ? "" : Number(probability.toFixed(6));
      return pathsOf(photo).map((path) => [path, label, shown, unsure, source]);
    });
    download(fileName("labels.csv"), toCsv([[...SORTED_COLUMNS.slice(0, -1), "source"], ...rows]));
    warnOfBlanks(rows.filter((row) => row.at(-1) === "none").length);
  });

/** The model has the features of every photo that it is to guess. */
export const canSort = computed(() => {
  void cacheRevision.value;
  const isComing = ["training", "validating", "ready"].includes(stage.value);
  const isStudied = (photo: Photo) => hasKinds(measured(photo), answerKinds.value);
  return isComing && toGuess.value.length > 0 && toGuess.value.every(isStudied);
});

function sortedFile(photo: Photo, { path, hadClass }: PileFile) {
  const guess = currentGuess(photo);
  if (!guess) return [path, "", "", true, false];
  const corrected = !!photo.classId && !hadClass;
  const classId = corrected ? (photo.classId as string) : guess.classId;
  return sortedRow(path, {
    label: className(classId),
    probability: probabilityOf(guess, classId) ?? 0,
    unsure: guess.answer.unsure && !corrected,
    corrected,
  });
}

/** The model's answer for each file that was given to the pile, as the command's `sort` writes it. */
export const downloadAnswers = (): Promise<void> =>
  whileBusy(async () => {
    if (!(await caughtUp())) return;
    const files = toGuess.value.flatMap((photo) =>
      (photo.pileFiles ?? [{ path: photo.path, turn: -1 }]).map((file) => ({ photo, file })),
    );
    files.sort((a, b) => a.file.turn - b.file.turn);
    const rows = files.map(({ photo, file }) => sortedFile(photo, file));
    download(fileName("sorted.csv"), toCsv([SORTED_COLUMNS, ...rows]));
    warnOfBlanks(toGuess.value.filter((photo) => !currentGuess(photo)).length);
  });

async function inFolders(watching: Watching): Promise<Blob> {
  if (!(await caughtUp())) packing.cancel();
  const unique = uniqueNames();
  const folderOf = classFolders(Array.from(classById.value.values(), ({ name }) => name));
  const sorted = photos.value.map((photo) => ({ photo, folder: folderOf(labelOf(photo)) }));
  const files = [];
  for (const { photo, folder } of sorted) {
    watching.signal?.throwIfAborted();
    const original = await originalOf(photo);
    for (const given of pathsOf(photo).map(nameOf)) {
      const name = safeFileName(original ? given : `${splitExtension(given)[0]}.jpg`);
      const file = original instanceof File ? original : new File([original ?? photo.copy], name);
      files.push({ path: unique(`${folder}/${name}`), file });
    }
  }
  return zipByReference(files, watching);
}

export const packing = new Packing();

/** A folder for each class. A photo whose original is not at hand goes in as its stored copy. */
export const downloadFolders = (): Promise<void> =>
  packing.start(fileName("sorted.zip"), inFolders);
