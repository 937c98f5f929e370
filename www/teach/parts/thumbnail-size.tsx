import { signal } from "@preact/signals";
import { tabNote } from "../../project/storage/tabs.ts";

const SIZES = { min: 56, usual: 80, max: 200, step: 8 };
const note = tabNote("thumbnail-size");

/** The least width of a photo in a grid, in pixels. */
export const thumbnailSize = signal(Number(note.get()) || SIZES.usual);

export function ThumbnailSize() {
  return (
    <label class="thumbnail-size fine">
      Photo size
      <input
        type="range"
        data-testid="thumbnail-size"
        min={SIZES.min}
        max={SIZES.max}
        step={SIZES.step}
        value={thumbnailSize.value}
        onInput={({ currentTarget: { value } }) => {
          thumbnailSize.value = Number(value);
          note.set(value);
        }}
      />
    </label>
  );
}
