import networks from "../../../data/networks.json";
import { counted } from "../../../library/text/format.ts";
import { WeightsProgress } from "../../photos/progress.tsx";
import { type FeatureKind, kind, photoById, setKind } from "../../project/store.ts";

/** On one core of a laptop. */
const SHARP_SECONDS = 0.15;
const SHARP_SIZE = `${Math.round(networks.sharp.served.bytes / 1e6)} MB`;

const CHOICES: Record<FeatureKind, string> = {
  pixels: "Pixels: raw colours, as in the lesson",
  fast: "Fast: good for most things",
  sharp: `Sharp: best, ${SHARP_SIZE}, ${SHARP_SECONDS} s a photo`,
};

function sharpTime(photos: number): string {
  if (photos === 0) return `about ${SHARP_SECONDS} s a photo`;
  const seconds = Math.ceil(photos * SHARP_SECONDS);
  const time =
    seconds < 90 ? counted(seconds, "second") : counted(Math.round(seconds / 60), "minute");
  return `about ${time} for your ${counted(photos, "photo")}`;
}

export function FeaturesSelect() {
  return (
    <div class="field">
      <label class="field">
        <span>How it sees (features)</span>
        <select
          data-testid="features"
          aria-describedby="features-note"
          value={kind.value}
          onChange={({ currentTarget }) => setKind(currentTarget.value as FeatureKind)}
        >
          {Object.entries(CHOICES).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </label>
      <p class="fine" id="features-note" data-testid="features-note">
        {kind.value === "sharp"
          ? "Each photo is studied once, so only new photos take time."
          : `Sharp makes fewer mistakes. It needs a ${SHARP_SIZE} download, once, and ${sharpTime(photoById.value.size)}.`}
      </p>
      <WeightsProgress />
    </div>
  );
}
