// The files that browsers decode faster than wasm does. Each browser does so a little differently,
// so this is for answers, and never for stored copies.
import { heifInfo, type Picture } from "../../../pkg/whisker-vision.js";
import type { Bytes } from "../types.ts";
import { pictureOfBitmap } from "./bitmap.ts";

/** A browser holds a photo whole, at four bytes a pixel. */
const MOST_WEBP_PIXELS = 30_000_000;

/** RFC 9649's simple lossy format, whole. It has no alpha, colour profile or orientation. */
export function isPlainWebp(file: Bytes): boolean {
  if (file.length < 30 || String.fromCharCode(...file.subarray(8, 16)) !== "WEBPVP8 ") return false;
  const header = new DataView(file.buffer, file.byteOffset);
  const side = (at: number) => header.getUint16(at, true) & 0x3fff;
  return header.getUint32(4, true) + 8 === file.length && side(26) * side(28) <= MOST_WEBP_PIXELS;
}

export function isPlainAvif(file: Bytes): boolean {
  const { format, isSrgb, hasAlpha } = heifInfo(file);
  // Chromium gives some files' opacities more contrast than libavif does.
  return format === "AVIF" && isSrgb && !hasAlpha;
}

/** `undefined` if there is no browser, or it cannot. */
export const decodeInBrowser = async (file: Bytes): Promise<Picture | undefined> =>
  globalThis
    .createImageBitmap?.(new Blob([file]))
    .then(pictureOfBitmap)
    .catch(() => undefined);
