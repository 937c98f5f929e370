// Stores the data that offline use needs. The service worker's install does not wait for it.
import { hasWeights, keepWeights } from "../../library/photos/weights.ts";
import { busy } from "../status.ts";
import { keepCourseSet } from "./course-set.ts";
import { readiness } from "./readiness.ts";

let hasCourseSet = false;
let isKeeping = false;

async function takeStock(): Promise<void> {
  const [hasFast, hasSharp] = await Promise.all([hasWeights("fast"), hasWeights("sharp")]);
  if (isKeeping) return;
  const lacking = [
    ...(hasFast ? [] : ["the fast network"]),
    ...(hasCourseSet ? [] : ["the course’s photos"]),
  ];
  readiness.value = { state: lacking.length ? "incomplete" : "ready", lacking, hasSharp };
}

/** Fetches whatever is not stored yet. */
export async function keepData(): Promise<void> {
  if (isKeeping) return;
  isKeeping = true;
  if (readiness.peek().state !== "ready") readiness.value = { state: "preparing" };
  const [courseSet] = await Promise.allSettled([keepCourseSet(), keepWeights("fast")]);
  hasCourseSet = courseSet.status === "fulfilled";
  isKeeping = false;
  await takeStock();
}

// Work may have brought weights with it.
busy.subscribe((isBusy) => void (isBusy || takeStock()));
