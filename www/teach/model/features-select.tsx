import { FEATURE_CHOICES, type FeatureChoice } from "../../../library/training/choice.ts";
import { featureChoice, setKind } from "../../project/store.ts";
import { SHARP_SIZE } from "./improvement.tsx";

const CHOICES: Record<FeatureChoice, { title: string; note: string }> = {
  auto: {
    title: "Automatic: the best for your photos",
    note: `It starts with the fast network, and adds the sharp one (${SHARP_SIZE}, once) if that helps.`,
  },
  pixels: {
    title: "Pixels: raw colours, as in the lesson",
    note: "It shows why networks matter. It cannot tell when a photo is unlike all that it was taught.",
  },
  fast: {
    title: "Fast: small and quick",
    note: "It is good at shapes, poses and positions, and is the best choice for a live camera on a phone.",
  },
  sharp: {
    title: `Sharp: slower, ${SHARP_SIZE}`,
    note: "It is good at telling kinds of things apart, and weaker than fast at poses and positions.",
  },
};

export function FeaturesSelect() {
  return (
    <div class="field">
      <label class="field">
        <span>How it sees (features)</span>
        <select
          data-testid="features"
          aria-describedby="features-note"
          value={featureChoice.value}
          onChange={({ currentTarget }) => setKind(currentTarget.value as FeatureChoice)}
        >
          {FEATURE_CHOICES.map((choice) => (
            <option key={choice} value={choice}>
              {CHOICES[choice].title}
            </option>
          ))}
        </select>
      </label>
      <p class="fine" id="features-note" data-testid="features-note">
        {CHOICES[featureChoice.value].note}
      </p>
    </div>
  );
}
