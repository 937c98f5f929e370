import { useLayoutEffect, useRef } from "preact/hooks";
import type { Pixels } from "../../library/photos/types.ts";

interface Props {
  pixels: Pixels;
  label: string;
  testId?: string;
}

/** Shows pixels one to one. CSS sets the size on screen. */
export function PixelsCanvas({ pixels, label, testId }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(pixels.width, pixels.height);
    const { data } = image;
    data.fill(255);
    for (let at = 0; at < pixels.rgb.length; at++)
      data[at + Math.floor(at / 3)] = pixels.rgb[at] ?? 0;
    canvas.current?.getContext("2d")?.putImageData(image, 0, 0);
  }, [pixels]);
  const { width, height } = pixels;
  return (
    <canvas
      ref={canvas}
      width={width}
      height={height}
      role="img"
      aria-label={label}
      data-testid={testId}
    />
  );
}
