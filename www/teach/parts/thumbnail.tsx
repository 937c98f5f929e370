import { useLayoutEffect, useRef } from "preact/hooks";
import { timeSlicer } from "../../../library/workers/pace.ts";
import { newQueue } from "../../../library/workers/queue.ts";
import type { Photo } from "../../project/store.ts";
import "./thumbnail.css";

// Making an address waits for another process, and a screen of photos needs hundreds.
const [inTurn, yieldIfDue] = [newQueue(), timeSlicer()];

interface Props {
  photo: Photo;
  alt?: string;
  onLoad?(event: { currentTarget: HTMLImageElement }): void;
}

/** The whole photo, in a square as wide as its parent. */
export function Thumbnail({ photo, alt = photo.name, onLoad }: Props) {
  const image = useRef<HTMLImageElement>(null);
  useLayoutEffect(() => {
    let [url, isGone] = ["", false];
    void inTurn(async () => {
      await yieldIfDue();
      if (isGone) return;
      url = URL.createObjectURL(photo.copy);
      image.current?.setAttribute("src", url);
    });
    return () => {
      isGone = true;
      if (url) URL.revokeObjectURL(url);
    };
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
