import { useEffect, useMemo, useState } from "preact/hooks";
import { Notice } from "../ui/notice.tsx";
import "./photos.css";
import { readPixels } from "./canvas.ts";
import type { Pixels } from "./types.ts";

export interface Camera {
  state: "starting" | "live" | "failed";
  /** Why it failed, in plain words. */
  problem: string | undefined;
  /** The frame on show, or nothing unless the camera is live. */
  grab(): Promise<Pixels | undefined>;
  retry(): void;
  video: HTMLVideoElement;
}

const PROBLEMS: Record<string, string> = {
  NotAllowedError: "The camera is blocked. Allow it for this site, then try again.",
  NotFoundError: "No camera was found. Plug one in, then try again.",
  NotReadableError: "The camera is in use by another program. Close that, then try again.",
};
const UNPLUGGED = "The camera was disconnected. Plug it in, then try again.";
const INSECURE = "Browsers allow the camera only on https:// pages and on localhost.";

function frameOf(video: HTMLVideoElement): Pixels {
  const { videoWidth: width, videoHeight: height } = video;
  const rgba = readPixels(video, 0, 0, width, height);
  const rgb = new Uint8Array(width * height * 3);
  for (let at = 0; at < rgb.length; at++) rgb[at] = rgba[at + Math.floor(at / 3)] ?? 0;
  return { width, height, rgb };
}

async function play(video: HTMLVideoElement, signal: AbortSignal, onEnded: () => void) {
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { width: 640, height: 480, facingMode: "environment" },
  });
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  if (signal.aborted) return stop();
  signal.addEventListener("abort", stop);
  const [track] = stream.getVideoTracks();
  track?.addEventListener("ended", onEnded);
  // People expect a mirror of a camera that faces them. Frames are taken unmirrored.
  video.classList.toggle("mirrored", track?.getSettings().facingMode !== "environment");
  video.srcObject = stream;
  await video.play();
}

/** The camera is on for as long as the calling component is mounted. */
export function useCamera(): Camera {
  const video = useMemo(
    () => Object.assign(document.createElement("video"), { muted: true, playsInline: true }),
    [],
  );
  const [attempt, setAttempt] = useState(0);
  const [status, setStatus] = useState<{ state: Camera["state"]; problem?: string }>({
    state: "starting",
  });
  const session = useMemo(() => new AbortController(), [attempt]);

  const fail = (problem: string) => {
    if (session.signal.aborted) return;
    session.abort();
    setStatus({ state: "failed", problem });
  };

  useEffect(() => {
    setStatus({ state: "starting" });
    play(video, session.signal, () => fail(UNPLUGGED)).then(
      () => session.signal.aborted || setStatus({ state: "live" }),
      ({ name, message }: Error) =>
        fail(
          isSecureContext ? (PROBLEMS[name] ?? `The camera did not start. ${message}`) : INSECURE,
        ),
    );
    return () => session.abort();
  }, [session]);

  return {
    video,
    state: status.state,
    problem: status.problem,
    retry: () => setAttempt(attempt + 1),
    async grab() {
      if (session.signal.aborted || video.readyState < video.HAVE_CURRENT_DATA) return;
      try {
        return frameOf(video);
      } catch (error) {
        return void fail((error as Error).message);
      }
    },
  };
}

/** The centre square that the models see, or what went wrong. */
export function CameraView({ camera: { video, state, problem, retry } }: { camera: Camera }) {
  if (state === "failed")
    return (
      <Notice tone="warning" testId="camera-problem">
        <p>{problem}</p>
        <button type="button" class="small" onClick={retry}>
          Try again
        </button>
      </Notice>
    );
  const mount = (frame: HTMLElement | null) => {
    if (frame && video.parentNode !== frame) frame.append(video);
  };
  return (
    <div class="camera" data-testid="camera" data-state={state}>
      <div ref={mount} role="img" aria-label="Camera preview" />
      {state === "starting" && <p class="fine">Waiting for the camera…</p>}
    </div>
  );
}
