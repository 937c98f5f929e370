import { Rows } from "../../../pkg/whisker-vision.js";

/** A decoder's RGB or RGBA pixels, in rows that start `stride` bytes apart. */
export interface DecodedPixels {
  width: number;
  height: number;
  stride: number;
  data: Uint8Array;
}

/** Copies one row at a time into Rust, whose memory would never shrink again. */
export function rowsOf({ width, height, stride, data }: DecodedPixels, hasAlpha: boolean): Rows {
  const rows = new Rows(width, height, hasAlpha);
  const length = width * (hasAlpha ? 4 : 3);
  for (let y = 0; y < height; y++) rows.push(data.subarray(y * stride, y * stride + length));
  return rows;
}
