import { useEffect, useRef, useState } from "preact/hooks";
import { readSeen } from "../../../library/photos/read.ts";
import type { Pixels } from "../../../library/photos/types.ts";
import { PixelsCanvas } from "../../photos/pixels-canvas.tsx";
import type { SortedPhoto } from "./sorting.ts";

/** What the model was given. Unless that was kept, it is in memory only while it is on screen. */
export function Seen({ photo: { file, path, reading } }: { photo: SortedPhoto }) {
  const frame = useRef<HTMLDivElement>(null);
  const [fetched, setFetched] = useState<Pixels>();
  useEffect(() => {
    if (!reading || reading.seen || !frame.current) return;
    let job: AbortController | undefined;
    const hide = () => {
      job?.abort();
      setFetched(undefined);
    };
    const observer = new IntersectionObserver(
      (changes) => {
        hide();
        if (!changes.at(-1)?.isIntersecting) return;
        job = new AbortController();
        // A file that has since been moved keeps its answer, with a blank for a picture.
        readSeen(file, reading.kind, job.signal).then(setFetched, () => {});
      },
      { rootMargin: "200px" },
    );
    observer.observe(frame.current);
    return () => {
      observer.disconnect();
      hide();
    };
  }, [reading]);
  const pixels = reading?.seen ?? fetched;
  return (
    <div class="seen-frame" ref={frame}>
      {pixels && <PixelsCanvas pixels={pixels} testId="seen" label={path} />}
    </div>
  );
}
