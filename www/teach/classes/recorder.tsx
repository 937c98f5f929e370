import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { CameraView, useCamera } from "../../photos/camera.tsx";
import { record } from "../../project/import/record.ts";
import type { Photo } from "../../project/store.ts";
import { Icon } from "../parts/icon.tsx";
import { Thumbnail } from "../parts/thumbnail.tsx";
import { useScrollTo } from "../parts/viewport.ts";

/** Seconds to get into place, and then seconds of recording. */
const TIMER = { wait: 3, record: 4 };

const isPress = ({ key }: KeyboardEvent) => key === " " || key === "Enter";

/** The camera, and a button that records into a class for as long as it is held, or by a timer. */
export function Recorder({ classId, photos }: { classId: string; photos: readonly Photo[] }) {
  const camera = useCamera();
  const hold = useRef<AbortController>(null);
  const [recording, setRecording] = useState(false);
  const live = camera.state === "live";
  const button = useScrollTo<HTMLButtonElement>(live);

  function press(): void {
    if (hold.current || !live) return;
    hold.current = new AbortController();
    setRecording(true);
    void record(camera.grab, classId, hold.current.signal);
  }

  function release(): void {
    hold.current?.abort();
    hold.current = null;
    setRecording(false);
  }

  /** Seconds until the timer's recording starts, or minus those since it has. */
  const [countdown, setCountdown] = useState<number>();
  function stopTimer(): void {
    setCountdown(undefined);
    release();
  }
  useLayoutEffect(() => {
    if (countdown === undefined) return;
    if (!live || countdown <= -TIMER.record) return stopTimer();
    if (countdown === 0) press();
    const tick = setTimeout(() => setCountdown(countdown - 1), 1000);
    return () => clearTimeout(tick);
  }, [countdown, live]);
  const isTiming = countdown !== undefined;

  // At once: a later clean-up would end a recording that began as the camera came on.
  useLayoutEffect(() => release, [live]);

  return (
    <div class="recorder">
      <div class="viewfinder">
        <CameraView camera={camera} />
        <p class="countdown" role="timer" aria-live="assertive" data-testid="countdown">
          {isTiming && countdown > 0 && countdown}
        </p>
      </div>
      <div class="stack">
        <button
          ref={button}
          type="button"
          class={recording ? "primary recording" : "primary"}
          data-testid="record"
          disabled={!live || isTiming}
          onPointerDown={(event) => {
            if (event.button !== 0) return;
            event.currentTarget.setPointerCapture(event.pointerId);
            press();
          }}
          onPointerUp={release}
          onPointerCancel={release}
          onKeyDown={(event) => {
            if (!isPress(event)) return;
            event.preventDefault();
            press();
          }}
          onKeyUp={(event) => {
            if (!isPress(event)) return;
            event.preventDefault();
            release();
          }}
          onBlur={() => isTiming || release()}
          onContextMenu={(event) => event.preventDefault()}
          onClick={({ detail }) => {
            // A screen reader or voice control clicks without holding: that takes one photo.
            if (detail !== 0) return;
            press();
            release();
          }}
        >
          {recording ? "Recording…" : "Hold to record"}
        </button>
        <button
          type="button"
          data-testid="record-timer"
          data-once
          disabled={!live}
          onClick={isTiming ? stopTimer : () => setCountdown(TIMER.wait)}
        >
          <Icon name="timer" />
          {!isTiming && `Hands free: wait ${TIMER.wait} s, record ${TIMER.record} s`}
          {isTiming && (countdown > 0 ? "Cancel" : `Stop (${TIMER.record + countdown} s left)`)}
        </button>
        <p class="fine">
          Turn the thing, and change the background and the light. A few short, different recordings
          teach more than one long one.
        </p>
        <div class="latest">
          {photos.slice(-6).map((photo) => (
            <Thumbnail key={photo.id} photo={photo} alt="" />
          ))}
        </div>
      </div>
    </div>
  );
}
