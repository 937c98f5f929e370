// The only place that reads pixels from a canvas.
import { PhotoError } from "../types.ts";

/** Known pixels go through the canvas beside every photo, to show whether it tells the truth. */
const PROBE_WIDTH = 32;
const PROBE = Uint8ClampedArray.from({ length: PROBE_WIDTH * 4 }, (_, index) =>
  index % 4 === 3 ? 255 : (index * index * 37 + 11) % 256,
);
/** Some browsers flip only a few low bits against fingerprinting, which does no harm. */
const TOLERANCE = 4;

const SCRAMBLED =
  "This browser scrambles pictures read from a canvas, to resist fingerprinting, so Whisker " +
  "cannot see your photos. Allow canvas access for this site, then reload.";

let context: OffscreenCanvasRenderingContext2D | undefined;

/** Copies a rectangle one to one. Shrinking with a canvas would alias. */
export function readPixels(
  image: CanvasImageSource,
  left: number,
  top: number,
  width: number,
  height: number,
): Uint8Array {
  context ??= new OffscreenCanvas(1, 1).getContext("2d", {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;
  const probeRows = Math.ceil(PROBE_WIDTH / width);
  const { canvas } = context;
  // Setting the size also clears the canvas, but takes new memory for each of a camera's frames.
  if (canvas.width === width && canvas.height === height + probeRows)
    context.clearRect(0, 0, width, height);
  else Object.assign(canvas, { width, height: height + probeRows });
  context.drawImage(image, left, top, width, height, 0, 0, width, height);
  const probe = new ImageData(width, probeRows);
  probe.data.set(PROBE);
  context.putImageData(probe, 0, height);

  const { data } = context.getImageData(0, 0, width, height + probeRows);
  const length = width * height * 4;
  const isTrue = PROBE.every(
    (value, at) => Math.abs(value - Number(data[length + at])) <= TOLERANCE,
  );
  if (!isTrue) throw new PhotoError("ScrambledCanvas", SCRAMBLED);
  return new Uint8Array(data.buffer, 0, length);
}
