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
    const { rgb } = pixels;
    for (let from = 0, to = 0; to < data.length; ) {
      data[to++] = rgb[from++] ?? 0;
      data[to++] = rgb[from++] ?? 0;
      data[to++] = rgb[from++] ?? 0;
      data[to++] = 255;
    }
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
