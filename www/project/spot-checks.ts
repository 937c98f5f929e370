// Which spot checks still say something about the pile, and what an edit does to them.
import { computed } from "@preact/signals";
import { max, quantile } from "d3-array";
import { applyPatch, type Contents, type Patch, type Photo, type SpotCheck } from "./contents.ts";
import { sample } from "./pile.ts";
import { classes, featureChoice, photos, project } from "./store.ts";

/** A sure model may not have met every class, which only photos picked at random can show. */
export const FEWEST_CHECKS = 10;
/** A check speaks for the pile until this share of it is photos that could not have been picked. */
const MOST_UNSAMPLED = 0.05;

/** The turn of the next file that comes without a label. */
export function nextTurn(): number {
  const after = ({ pileFiles, spotCheck }: Photo) =>
    Math.max((pileFiles?.at(-1)?.turn ?? -1) + 1, spotCheck?.turn ?? 0);
  return max(photos.peek(), after) ?? 0;
}

const allChecks = computed(() => photos.value.flatMap(({ spotCheck }) => spotCheck ?? []));

/** Those that were made on this pile, with these features. */
export const spotChecks = computed(() => {
  const turns = sample.value.map(({ pileFiles }) => pileFiles?.[0]?.turn ?? -1);
  const newest = quantile(turns, 1 - MOST_UNSAMPLED) ?? -1;
  return allChecks.value.filter(({ turn, kind }) => turn > newest && kind === featureChoice.value);
});

/** An edit has voided the checks, and the pile may hold photos that no class is for. */
export const wasUpset = computed(() => classes.value.some((each) => !!each.needsSpotChecks));

/** How many more it takes to replace the outdated ones. Without them, any figure would be a guess. */
export const checksOwed = computed(() => {
  const outdated = allChecks.value.length - spotChecks.value.length;
  const needed = wasUpset.value ? FEWEST_CHECKS : Math.min(FEWEST_CHECKS, outdated);
  return Math.max(0, needed - spotChecks.value.length);
});

const taughtIn = (contents: Contents) =>
  new Set([...contents.photos.values()].flatMap((each) => (!each.heldOut && each.classId) || []));

/** The patch, and all that follows from it for the spot checks, so that one Undo restores them. */
export function withSpotChecks(patch: Patch): Patch {
  const before = project.peek();
  const after = applyPatch(before, patch);
  const [taught, pile] = [taughtIn(after), [...after.photos.values()].filter((p) => !p.classId)];
  const carried = new Map<string, SpotCheck>();
  let [returned, hasChecks, isUpset] = [0, false, false];
  for (const { id, classId, heldOut, spotCheck } of before.photos.values()) {
    if (!classId) continue;
    const now = after.photos.get(id);
    // The pile may have more of a class that has gone, and the model will be sure and wrong there.
    isUpset ||= !heldOut && !taught.has(classId) && !taught.has(now?.classId ?? "");
    // The checks that are left would flatter.
    isUpset ||= spotCheck?.wasRight === false && !now?.classId;
    hasChecks ||= !!spotCheck;
    returned += Number(!!now && !now.classId);
    if (!spotCheck || !now?.classId || now.classId === classId) continue;
    // A merge changes no answer, but a correction shows that a guess which passed was wrong.
    if (!taught.has(classId)) carried.set(id, spotCheck);
    else if (spotCheck.wasRight) carried.set(id, { ...spotCheck, wasRight: false });
  }
  isUpset ||= hasChecks && returned > MOST_UNSAMPLED * pile.length;

  const changes = { ...patch, classes: new Map(patch.classes), photos: new Map(patch.photos) };
  const startsAgain = isUpset && pile.length > 0;
  for (const [id, photo] of after.photos) {
    const { spotCheck: old, ...rest } = photo;
    const spotCheck = carried.get(id);
    if (startsAgain && old) changes.photos.set(id, rest);
    else if (!startsAgain && spotCheck) changes.photos.set(id, { ...rest, spotCheck });
  }
  for (const [id, each] of startsAgain ? after.classes : []) {
    changes.classes.set(id, { ...each, needsSpotChecks: true });
  }
  return changes;
}
