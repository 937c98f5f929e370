import { useEffect, useMemo, useState } from "preact/hooks";
import { Notice } from "../ui/notice.tsx";
import "./photos.css";
import { readPixels } from "../../library/photos/decode/canvas.ts";
import type { Pixels } from "../../library/photos/types.ts";

export interface Camera {
  state: "starting" | "live" | "failed";
  /** Why it failed, in plain words. */
  problem: string | undefined;
  /** The frame on show, or nothing unless the camera is live. */
  grab(): Promise<Pixels | undefined>;
  retry(): void;
  /** Goes on to the device's next camera. Missing where it has only one. */
  switchCamera: (() => void) | undefined;
  video: HTMLVideoElement;
}

const UNPLUGGED = "The camera was disconnected. Plug it in, then try again.";
const PROBLEMS: Record<string, string> = {
  OverconstrainedError: UNPLUGGED,
  NotAllowedError: "The camera is blocked. Allow it for this site, then try again.",
  NotFoundError: "No camera was found. Plug one in, then try again.",
  NotReadableError: "The camera is in use by another program. Close that, then try again.",
};
const INSECURE = "Browsers allow the camera only on https:// pages and on localhost.";

function frameOf(video: HTMLVideoElement): Pixels {
  const { videoWidth: width, videoHeight: height } = video;
  const rgba = readPixels(video, 0, 0, width, height);
  const rgb = new Uint8Array(width * height * 3);
  for (let at = 0; at < rgb.length; at++) rgb[at] = rgba[at + Math.floor(at / 3)] ?? 0;
  return { width, height, rgb };
}

/** The camera that the user switched to. It serves every preview, until it fails. */
let chosenId: string | undefined;

async function cameraAfter(track: MediaStreamTrack | undefined): Promise<string | undefined> {
  const devices = await navigator.mediaDevices.enumerateDevices();
  const ids = devices.filter(({ kind }) => kind === "videoinput").map(({ deviceId }) => deviceId);
  const current = ids.indexOf(track?.getSettings().deviceId ?? "");
  return ids.length > 1 ? ids[(current + 1) % ids.length] : undefined;
}

/** Gives the id of the next camera, if there is another. */
async function play(video: HTMLVideoElement, signal: AbortSignal, onEnded: () => void) {
  const which = chosenId ? { deviceId: { exact: chosenId } } : { facingMode: "environment" };
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { width: 640, height: 480, ...which },
  });
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  if (signal.aborted) return void stop();
  signal.addEventListener("abort", stop);
  const [track] = stream.getVideoTracks();
  track?.addEventListener("ended", onEnded);
  // People expect a mirror of a camera that faces them. Frames are taken unmirrored.
  video.classList.toggle("mirrored", track?.getSettings().facingMode !== "environment");
  video.srcObject = stream;
  await video.play();
  return cameraAfter(track);
}

/** The camera is on for as long as the calling component is mounted. */
export function useCamera(): Camera {
  const video = useMemo(
    () => Object.assign(document.createElement("video"), { muted: true, playsInline: true }),
    [],
  );
  const [attempt, setAttempt] = useState(0);
  const [status, setStatus] = useState<{
    state: Camera["state"];
    problem?: string;
    nextId?: string;
  }>({
    state: "starting",
  });
  const session = useMemo(() => new AbortController(), [attempt]);

  const fail = (problem: string) => {
    if (session.signal.aborted) return;
    session.abort();
    chosenId = undefined;
    setStatus({ state: "failed", problem });
  };

  useEffect(() => {
    // The button to switch stays, and so keeps the focus.
    setStatus(({ nextId }) => ({ state: "starting", nextId }));
    play(video, session.signal, () => fail(UNPLUGGED)).then(
      (nextId) => session.signal.aborted || setStatus({ state: "live", nextId }),
      ({ name, message }: Error) =>
        fail(
          isSecureContext ? (PROBLEMS[name] ?? `The camera did not start. ${message}`) : INSECURE,
        ),
    );
    return () => session.abort();
  }, [session]);

  const retry = () => setAttempt(attempt + 1);
  const switchCamera = () => {
    chosenId = status.nextId;
    retry();
  };

  return {
    video,
    state: status.state,
    problem: status.problem,
    retry,
    switchCamera: status.nextId ? switchCamera : undefined,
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

/** The whole frame, as the models get it, or what went wrong. */
export function CameraView({ camera }: { camera: Camera }) {
  const { video, state, problem, retry, switchCamera } = camera;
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
      {switchCamera && (
        <button
          type="button"
          class="small switch-camera"
          data-testid="switch-camera"
          onClick={switchCamera}
        >
          Switch camera
        </button>
      )}
    </div>
  );
}
