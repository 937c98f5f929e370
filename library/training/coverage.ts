import type { Coverage } from "../../pkg/whisker-vision.js";

const percent = (share: number) => `${share < 1 ? Math.min(99, Math.round(share * 100)) : 100}%`;

/** What the model's threshold does, for the page and the command. */
export function coverageInWords({ wanted, threshold, answered, accuracy }: Coverage): string {
  const rule = `It says “not sure” when no class reaches ${percent(threshold)}.`;
  if (answered === undefined) return rule;
  if (accuracy === undefined) return `${rule} No photo in testing did, so add more photos.`;
  const effect = `In testing it then answered ${percent(answered)} of the photos, and ${percent(accuracy)} of those answers were right.`;
  const fallsShort = wanted !== undefined && accuracy < wanted;
  return `${rule} ${effect}${fallsShort ? ` To reach ${percent(wanted)}, check the labels or add photos.` : ""}`;
}
