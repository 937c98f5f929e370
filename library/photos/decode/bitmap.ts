import { Picture, Rows } from "../../../pkg/whisker-vision.js";
import { readPixels } from "./canvas.ts";

/** Rows reach Rust in strips of this size, far below the 16.7 megapixels of a canvas on iOS. */
const STRIP_PIXELS = 2_000_000;
/** `Rows` shrinks no picture of this size, such as a webcam's frame, so an opaque one can skip it. */
const SMALL_PIXELS = 1_000_000;

/** Works in place. Undefined unless every pixel is opaque. */
function withoutAlpha(rgba: Uint8Array): Uint8Array | undefined {
  const pixels = new DataView(rgba.buffer, rgba.byteOffset, rgba.length);
  const count = rgba.length / 4;
  let common = -1;
  for (let at = 0; at < count; at++) {
    const pixel = pixels.getInt32(4 * at, true);
    // The next pixel overwrites this one's alpha.
    pixels.setInt32(3 * at, pixel, true);
    common &= pixel;
  }
  return common >>> 24 === 255 ? rgba.subarray(0, 3 * count) : undefined;
}

/** This closes the bitmap. */
export function pictureOfBitmap(bitmap: ImageBitmap | VideoFrame): Picture {
  const [width, height] =
    "width" in bitmap ? [bitmap.width, bitmap.height] : [bitmap.displayWidth, bitmap.displayHeight];
  let rows: Rows | undefined;
  try {
    const isSmall = width * height <= SMALL_PIXELS;
    const rgb = isSmall && withoutAlpha(readPixels(bitmap, 0, 0, width, height));
    if (rgb) return new Picture(width, height, rgb);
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

/** A plain frame's pixels, as a canvas would give them but in a tenth of the time. */
async function copyOf(frame: VideoFrame): Promise<Uint8Array | undefined> {
  const { displayWidth: width, displayHeight: height, visibleRect } = frame;
  const { rotation, flip } = frame as { rotation?: number; flip?: boolean };
  const isAsShown =
    !rotation && !flip && visibleRect?.width === width && visibleRect.height === height;
  if (!isAsShown || width * height > SMALL_PIXELS) return;
  const rgba = new Uint8Array(4 * width * height);
  const planes = await frame.copyTo(rgba, { format: "RGBA" });
  // A browser that cannot convert gives the camera's own planes, or its own order of colours.
  return planes.length === 1 && !frame.format?.startsWith("BGR") ? withoutAlpha(rgba) : undefined;
}

/** This closes the frame. */
export async function pictureOfFrame(frame: VideoFrame): Promise<Picture> {
  const rgb = await copyOf(frame).catch(() => undefined);
  if (!rgb) return pictureOfBitmap(frame);
  const picture = new Picture(frame.displayWidth, frame.displayHeight, rgb);
  frame.close();
  return picture;
}
