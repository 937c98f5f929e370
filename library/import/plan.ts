import type { PhotoSource } from "../photos/types.ts";

/** A photo to be added, not read yet. */
export interface Planned {
  /** Where it came from, within the folder or archive that was added. */
  path: string;
  name: string;
  /** Undefined for the unlabelled pile. Empty for a class that the source gives no name. */
  className: string | undefined;
  heldOut: boolean;
  /** The same for all frames of one camera recording or one video. */
  recording?: string;
  source(): PhotoSource | Promise<PhotoSource>;
}

export interface Skipped {
  path: string;
  reason: string;
}

/** What an import will do. Making one changes nothing. */
export interface Plan {
  /** New classes are made in this order. */
  photos: Planned[];
  skipped: Skipped[];
  /** Files such as .DS_Store, which nobody means to import. */
  systemFiles: number;
  /** Class names that were not UTF-8, each with what it might say. */
  garbled: Map<string, string[]>;
}

export const planOf = (photos: Planned[] = []): Plan => ({
  photos,
  skipped: [],
  systemFiles: 0,
  garbled: new Map(),
});

export const hasSeveralClasses = ({ photos }: Plan): boolean =>
  photos.some(({ className }) => className !== photos[0]?.className);

export const joinPlans = (plans: Plan[]): Plan => ({
  photos: plans.flatMap((plan) => plan.photos),
  skipped: plans.flatMap((plan) => plan.skipped),
  systemFiles: plans.reduce((sum, plan) => sum + plan.systemFiles, 0),
  garbled: new Map(plans.flatMap((plan) => [...plan.garbled])),
});
