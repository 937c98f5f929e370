import { readPixels } from "../canvas.ts";
import type { Checked, Decoded } from "./decoded.ts";

/** Enough above the networks' 224 that the filtered resize in Rust has the last word. */
const MIN_REDUCED_SIDE = 288;

const fromImage = (image: ImageBitmap | VideoFrame, width: number, height: number): Decoded => ({
  width,
  height,
  rgba: (...rectangle) => readPixels(image, ...rectangle),
  close: () => image.close(),
});

/** A JPEG decodes several times faster at a half, a quarter or an eighth of its size. */
async function decodeReduced({ bytes, width, height }: Checked, divisor: number) {
  const decoder = new ImageDecoder({
    type: "image/jpeg",
    data: bytes,
    desiredWidth: Math.ceil(width / divisor),
    desiredHeight: Math.ceil(height / divisor),
  });
  try {
    const { image } = await decoder.decode();
    return fromImage(image, image.displayWidth, image.displayHeight);
  } finally {
    decoder.close();
  }
}

export async function decodeInBrowser(file: Checked): Promise<Decoded> {
  const short = Math.min(file.width, file.height);
  const divisor = [8, 4, 2].find((each) => short / each >= MIN_REDUCED_SIDE);
  if (file.format === "JPEG" && divisor && "ImageDecoder" in globalThis)
    return decodeReduced(file, divisor);
  const bitmap = await createImageBitmap(file.blob ?? new Blob([file.bytes]));
  return fromImage(bitmap, bitmap.width, bitmap.height);
}
