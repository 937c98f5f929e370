// A training report in words, for the page and the command.
import type {
  Estimate,
  Grade,
  LearningCurve,
  NextStep,
  Report,
  Score,
} from "../../pkg/whisker-vision.js";
import { count, counted, listed } from "./format.ts";

/** Whole percents, since the interval is wider than that. Only no mistakes at all make 100. */
export const points = (share: number): number =>
  share < 1 ? Math.min(99, Math.round(share * 100)) : 100;

export const range = ({ low, high }: Estimate): string => `${points(low)}–${points(high)}%`;

/** The score that the verdict goes by. */
export const mainScore = ({ heldOut, crossValidated }: Report): Score =>
  heldOut?.accuracy ? heldOut : crossValidated;

const GRADES: Record<Grade, string> = {
  untested: "Too early to say how good it is.",
  guessing: "It is no better than guessing.",
  unclear: "It may be learning, but this could still be luck.",
  weak: "It beats guessing, but is often wrong.",
  fair: "It is mostly right, with room to improve.",
  promising: "It looks good so far, on few photos.",
  good: "It is a good model.",
};

const STEPS: Record<NextStep, (classes: string) => string> = {
  morePhotos: (classes) => `Add more photos of ${classes}.`,
  moreVariedPhotos: (classes) =>
    `Add more varied photos of ${classes}: too many are nearly the same. Change the object, the place, the angle or the light, and make several short recordings rather than one long one.`,
  labelAtRandom: () =>
    "Label more photos that are picked at random. Only those, and the labels that came with your photos, make a fair test.",
  checkClasses: () =>
    "Check that the labels are right, and that the difference between the classes can be seen in a small picture. If it is a detail, take the photos from closer.",
  matchTestPhotos: () =>
    "Train on photos that are taken like your test photos. It does clearly worse on those than on its own kind.",
  showDifference: (classes) =>
    `Check the labels of ${classes}, which it mixes up, and add photos that show their difference plainly.`,
  tryNewPhotos: () => "Try it on new photos, taken where you will use it.",
  use: () => "Put it to use. It does well on your test photos.",
};

export function verdictWords({ verdict }: Report, classNames: readonly string[]) {
  const names = verdict.classes.map((label) => classNames[label] as string);
  return {
    verdict: GRADES[verdict.grade],
    nextStep: STEPS[verdict.nextStep](names.length ? listed(names) : "every class"),
  };
}

export const RIGHT_ON_NEW_PHOTOS = "right on photos it did not train on";

/** What a score rests on or, if it has no accuracy, why not. */
export function scoreWords({ accuracy, baseline, photos, groups, unfair }: Score): string {
  const tested = counted(photos, "photo");
  const grouped = counted(groups, "near-duplicate group");
  const sentences = [];
  if (accuracy) {
    sentences.push(
      `Likely ${range(accuracy)} (95% interval), from ${tested}${groups < photos ? ` in ${grouped}` : ""}.`,
      `Always guessing the largest class gets ${points(baseline)}%.`,
    );
  } else {
    if (groups < photos) sentences.push(`${tested} make only ${grouped}.`);
    sentences.push(
      "A fair test needs at least 10 different photos, with 3 each in two classes. Photos that are nearly the same, or from one recording, count as one.",
    );
  }
  if (unfair)
    sentences.push(`Not counted: ${counted(unfair, "photo")} that the model picked or labelled.`);
  return sentences.join(" ");
}

export function curveAdvice(curve: LearningCurve): string {
  if (curve.isRising) return "More photos are likely to help.";
  return curve.points.at(-1)?.accuracy === 1
    ? "No mistakes are left to mend. More of the same photos would only make the figure surer."
    : "More of the same photos would help little. Different ones may.";
}

export const curveFigures = (curve: LearningCurve): string =>
  curve.points
    .map(({ photos, accuracy }) => `${points(accuracy)}% with ${counted(photos, "photo")}`)
    .join(", ");

/** `undefined` if no test photo is a copy. */
export function copiesWords({ copies }: Report): string | undefined {
  if (copies.length === 0) return undefined;
  const kept = copies.filter((copy) => copy.kept).length;
  const left = copies.length - kept;
  const found = (photos: number) =>
    photos === 1
      ? "1 photo that looks like a copy of a training photo"
      : `${count(photos)} photos that look like copies of training photos`;
  if (left === 0) return `Counted in the test, as you asked: ${found(kept)}.`;
  return `Left out of the test: ${found(left)}.${kept ? ` You chose to count ${count(kept)} more.` : ""}`;
}

/** Why a class has no accuracy of its own. */
export const NO_CLASS_ACCURACY = "Too few different photos to test";

const COPIES_NAMED = 10;

/** The whole report as plain text. */
export function reportLines(
  report: Report,
  classNames: readonly string[],
  photoNames: readonly string[],
): string[] {
  const { verdict, nextStep } = verdictWords(report, classNames);
  const { learningCurve: curve } = report;
  const score = mainScore(report);
  const lines = [verdict, `Next: ${nextStep}`, ""];
  if (score.accuracy) {
    const source = score === report.heldOut ? "your test photos" : "cross-validation";
    lines.push(`${points(score.accuracy.value)}% ${RIGHT_ON_NEW_PHOTOS} (${source}).`);
  }
  lines.push(scoreWords(score));
  for (const [label, { accuracy }] of score.accuracy ? score.classes.entries() : []) {
    const figure = accuracy && `${points(accuracy.value)}% (${range(accuracy)})`;
    lines.push(`  ${classNames[label]}: ${figure ?? NO_CLASS_ACCURACY}`);
  }
  if (curve) lines.push("", `Learning curve: ${curveFigures(curve)}. ${curveAdvice(curve)}`);
  const copies = copiesWords(report);
  if (copies) lines.push("", copies);
  const left = report.copies.filter(({ kept }) => !kept);
  for (const { photo, original } of left.slice(0, COPIES_NAMED))
    lines.push(`  ${photoNames[photo]} looks like ${photoNames[original]}`);
  if (left.length > COPIES_NAMED) lines.push(`  and ${count(left.length - COPIES_NAMED)} more`);
  return lines;
}
