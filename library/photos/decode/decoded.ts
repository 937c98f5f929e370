// What every decoder takes and gives.
import type { PhotoFile } from "../../../pkg/whisker-vision.js";
import { PhotoError } from "../types.ts";

export interface Checked extends Pick<PhotoFile, "format" | "width" | "height" | "orientation"> {
  bytes: Uint8Array<ArrayBuffer>;
}

export interface Decoded {
  width: number;
  height: number;
  /** A rectangle of pixels, with alpha not multiplied in. */
  rgba(left: number, top: number, width: number, height: number): Uint8Array;
  /** Given when the pixels are not sRGB yet. */
  iccProfile?: Uint8Array | undefined;
  close?(): void;
}

export const damaged = ({ format }: Checked): PhotoError =>
  new PhotoError(
    "Damaged",
    `This ${format} file is damaged, or of a kind that cannot be read here.`,
  );

/** Reads rectangles from RGBA rows that start `stride` bytes apart. */
export const rectanglesOf =
  (pixels: Uint8Array, stride: number): Decoded["rgba"] =>
  (left, top, width, height) => {
    const rectangle = new Uint8Array(width * height * 4);
    for (let row = 0; row < height; row++) {
      const start = (top + row) * stride + left * 4;
      rectangle.set(pixels.subarray(start, start + width * 4), row * width * 4);
    }
    return rectangle;
  };
