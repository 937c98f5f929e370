import { type Plan, planOf } from "../../../library/import/plan.ts";
import { notLoaded } from "../../../library/workers/connection.ts";

const SUBJECTS = ["cat", "dog", "fish", "flower"] as const;
const PER_CLASS = 20;
const SIDE = 224;

/** Drawn pictures, so that the example needs no download and no licence. */
export async function planExample(): Promise<Plan> {
  const { default: init, drawPicture } = await import("../../../pkg/whisker.js").catch(notLoaded);
  await init().catch(notLoaded);
  const photos = SUBJECTS.flatMap((subject, place) =>
    Array.from({ length: PER_CLASS }, (_, index) => ({
      path: `${subject} ${index + 1}`,
      name: `${subject} ${index + 1}`,
      className: subject,
      heldOut: false,
      source() {
        const rgb = drawPicture(subject, place * PER_CLASS + index, SIDE);
        return { width: SIDE, height: SIDE, rgb };
      },
    })),
  );
  return planOf(photos);
}
