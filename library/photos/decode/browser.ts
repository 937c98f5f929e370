import { readPixels } from "./canvas.ts";
import type { Checked, Decoded } from "./decoded.ts";

export const decodeInBrowser = async ({ bytes }: Checked): Promise<Decoded> =>
  ofBitmap(await createImageBitmap(new Blob([bytes])));

export function ofBitmap(image: ImageBitmap): Decoded {
  return {
    width: image.width,
    height: image.height,
    rgba: (...rectangle) => readPixels(image, ...rectangle),
    close: () => image.close(),
  };
}
