import { type Picture, Rows } from "../../../pkg/whisker-vision.js";
import { readPixels } from "./canvas.ts";

/** Rows reach Rust in strips of this size, far below the 16.7 megapixels of a canvas on iOS. */
const STRIP_PIXELS = 2_000_000;

/** This closes the bitmap. */
export function pictureOfBitmap(bitmap: ImageBitmap | VideoFrame): Picture {
  const [width, height] =
    "width" in bitmap ? [bitmap.width, bitmap.height] : [bitmap.displayWidth, bitmap.displayHeight];
  let rows: Rows | undefined;
  try {
    rows = new Rows(width, height, true);
    const step = Math.floor(STRIP_PIXELS / width);
    for (let top = 0; top < height; top += step)
      rows.push(readPixels(bitmap, 0, top, width, Math.min(step, height - top)));
  } catch (error) {
    rows?.free();
    throw error;
  } finally {
    bitmap.close();
  }
  return rows.finish();
}
