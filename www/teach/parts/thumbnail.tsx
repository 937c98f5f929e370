import { useLayoutEffect, useRef } from "preact/hooks";
import type { Photo } from "../../project/store.ts";
import "./thumbnail.css";

/** The whole photo, in a square as wide as its parent. */
export function Thumbnail({ photo, alt = photo.name }: { photo: Photo; alt?: string }) {
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    const url = URL.createObjectURL(photo.copy);
    image.current?.setAttribute("src", url);
    return () => URL.revokeObjectURL(url);
  }, [photo.copy]);
  return <img ref={image} class="thumbnail" alt={alt} decoding="async" draggable={false} />;
}
