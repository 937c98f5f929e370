import { useLayoutEffect, useRef } from "preact/hooks";

/** How much of the photo's light is taken from a region that does not speak for the answer. */
const SHADE = 0.72;

/** Dims a photo but for where `heat` is high, which glows. It is stretched over the photo. */
export function Heat({ heat }: { heat: Float32Array }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const side = Math.sqrt(heat.length);
  useLayoutEffect(() => {
    const image = new ImageData(side, side);
    for (const [cell, level] of heat.entries()) {
      const opacity = SHADE * (1 - level) ** 2 + 0.3 * level ** 2;
      image.data.set([255 * level ** 2, 170 * level ** 2, 30, 255 * opacity], 4 * cell);
    }
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [heat]);
  const peak = heat.indexOf(Math.max(...heat));
  const [x, y] = [((peak % side) + 0.5) / side, (Math.floor(peak / side) + 0.5) / side];
  const third = (at: number, names: string[]) => names[Math.floor(at * 3)];
  const place = `${third(y, ["top", "middle", "bottom"])} ${third(x, ["left", "centre", "right"])}`;
  return (
    <canvas
      ref={canvas}
      width={side}
      height={side}
      role="img"
      aria-label={`The ${place} of the photo spoke most for the answer`}
      data-testid="heat-map"
      data-x={x}
      data-y={y}
    />
  );
}
