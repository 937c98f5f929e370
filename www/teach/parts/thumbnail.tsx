import { useLayoutEffect, useRef } from "preact/hooks";
import type { Photo } from "../../project/store.ts";
import "./thumbnail.css";

interface Props {
  photo: Photo;
  alt?: string;
  onLoad?(event: { currentTarget: HTMLImageElement }): void;
}

/** The whole photo, in a square as wide as its parent. */
export function Thumbnail({ photo, alt = photo.name, onLoad }: Props) {
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    const url = URL.createObjectURL(photo.copy);
    image.current?.setAttribute("src", url);
    return () => URL.revokeObjectURL(url);
  }, [photo.copy]);
  return (
    <img
      ref={image}
      class="thumbnail"
      alt={alt}
      decoding="async"
      draggable={false}
      onLoad={onLoad}
    />
  );
}
