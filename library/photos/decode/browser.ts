import { readPixels } from "./canvas.ts";
import type { Checked, Decoded } from "./decoded.ts";

export async function decodeInBrowser({ bytes }: Checked): Promise<Decoded> {
  const image = await createImageBitmap(new Blob([bytes]));
  return {
    width: image.width,
    height: image.height,
    rgba: (...rectangle) => readPixels(image, ...rectangle),
    close: () => image.close(),
  };
}
