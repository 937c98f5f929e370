// What a user can choose for a model to see.
import type { FeatureKind } from "../photos/types.ts";

export const FEATURE_CHOICES = ["auto", "pixels", "fast", "sharp"] as const;
export type FeatureChoice = (typeof FEATURE_CHOICES)[number];
export const DEFAULT_CHOICE: FeatureChoice = "auto";

/** The kind that a model always takes, then those that it takes only if they clearly help. */
export const kindsOf = (choice: FeatureChoice): [FeatureKind, ...FeatureKind[]] =>
  choice === "auto" ? ["fast", "sharp"] : [choice];
