import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { originalOf } from "../../project/originals.ts";
import type { Photo } from "../../project/store.ts";
import { Thumbnail } from "./thumbnail.tsx";

/** The address of a photo's original, once it is at hand and this browser has shown that it can draw it. */
function useOriginal(photo: Photo): string | undefined {
  const [address, setAddress] = useState<string>();
  useEffect(() => {
    const image = new Image();
    let isGone = false;
    const load = async () => {
      const original = await originalOf(photo);
      if (!original || isGone) return;
      image.src = URL.createObjectURL(original);
      await image.decode();
      if (!isGone) setAddress(image.src);
    };
    // The stored copy is on show meanwhile, and stays if this fails.
    load().catch(() => {});
    return () => {
      isGone = true;
      URL.revokeObjectURL(image.src);
      setAddress(undefined);
    };
  }, [photo.id]);
  return address;
}

/** The whole photo, as large as its frame allows. `children` lie exactly over it. */
export function LargePhoto({ photo, children }: { photo: Photo; children?: ComponentChildren }) {
  const original = useOriginal(photo);
  const [shape, setShape] = useState(1);
  return (
    <div class="large-photo">
      <div style={{ "--shape": shape }}>
        <Thumbnail
          photo={photo}
          onLoad={({ currentTarget }) =>
            setShape(currentTarget.naturalWidth / currentTarget.naturalHeight)
          }
        />
        {original && <img src={original} alt="" draggable={false} />}
        {children}
      </div>
    </div>
  );
}
