// Takes evenly spaced frames from a video, with the browser's own decoder.
import { kindOf, nameOf } from "../../../library/import/file-kinds.ts";
import { cleanName } from "../../../library/import/names.ts";
import { type Plan, planOf } from "../../../library/import/plan.ts";
import { photoNow } from "../../../library/inputs.ts";
import { splitExtension } from "../../../library/text/file-names.ts";
import { notLoaded } from "../../../library/workers/connection.ts";
import { newQueue } from "../../../library/workers/queue.ts";
import type { Incoming } from "../../photos/incoming.ts";
import { newId } from "../ids.ts";

const MAX_MINUTES = 5;
const MAX_FRAMES = 60;
const FRAMES_PER_SECOND = 4;
/** A browser that cannot decode a video does not always say so. */
const PATIENCE_MS = 20_000;
/** A hidden tab never says that a frame is on show. */
const SHOWING_MS = 100;
const UNPLAYABLE =
  "This browser cannot play this video: it is damaged, or in a format that the browser lacks. MP4 (H.264) works in most.";

/** The videos that were given by themselves. One named like a photo is half of a Live Photo. */
export function videosAmong(files: Incoming[]): Incoming[] {
  const stemOf = ({ path }: Incoming) => splitExtension(path)[0];
  const photos = new Set(files.filter(({ path }) => kindOf(path) === "photo").map(stemOf));
  return files.filter(
    (each) =>
      !each.path.includes("/") && kindOf(each.path) === "video" && !photos.has(stemOf(each)),
  );
}

function next(video: HTMLVideoElement, event: string, signal: AbortSignal): Promise<void> {
  const waiting = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<void>((resolve, reject) => {
    signal.throwIfAborted();
    const fail = () => reject(new Error(UNPLAYABLE));
    if (video.error) fail();
    timer = setTimeout(fail, PATIENCE_MS);
    video.addEventListener(event, () => resolve(), { signal: waiting.signal });
    video.addEventListener("error", fail, { signal: waiting.signal });
    signal.addEventListener("abort", () => reject(signal.reason), { signal: waiting.signal });
  }).finally(() => {
    clearTimeout(timer);
    waiting.abort();
  });
}

async function seekable({ file, path }: Incoming, signal: AbortSignal): Promise<Blob> {
  if (!/\.(webm|mkv)$/i.test(path)) return file;
  const { withIndex } = await import("./webm.ts").catch(notLoaded);
  // The browser may still make sense of a file that cannot be packed again.
  return withIndex(file, MAX_MINUTES * 60, signal).catch(() => file);
}

/** `use` gets a plan of unlabelled frames, which can be read until it returns. */
export async function withFrames(
  given: Incoming,
  signal: AbortSignal,
  use: (plan: Plan) => Promise<unknown>,
): Promise<void> {
  const address = URL.createObjectURL(await seekable(given, signal));
  const video = Object.assign(document.createElement("video"), {
    muted: true,
    playsInline: true,
    // With "auto", WebKitGTK fails to open files of more than a few megabytes.
    preload: "metadata",
    src: address,
  });
  async function seek(seconds: number): Promise<void> {
    const shown = new Promise((resolve) => video.requestVideoFrameCallback?.(resolve));
    video.currentTime = seconds;
    await next(video, "seeked", signal);
    // A seek can end while the picture is still the one before.
    await Promise.race([shown, new Promise((resolve) => setTimeout(resolve, SHOWING_MS))]);
  }
  try {
    await next(video, "loadedmetadata", signal);
    if (video.videoWidth === 0) throw new Error(UNPLAYABLE);
    // Some recordings do not state their length until their end has been seen.
    if (!Number.isFinite(video.duration)) await seek(2 * MAX_MINUTES * 60);
    const { duration } = video;
    if (!(duration <= MAX_MINUTES * 60)) {
      throw new Error(
        `This video is longer than ${MAX_MINUTES} minutes, the limit. Trim it first.`,
      );
    }
    const length = Math.max(1, Math.min(MAX_FRAMES, Math.round(duration * FRAMES_PER_SECOND)));
    const recording = newId();
    const inTurn = newQueue();
    const frames = Array.from({ length }, (_, index) => {
      const seconds = ((index + 0.5) * duration) / length;
      const name = `${splitExtension(nameOf(given.path))[0]} at ${seconds.toFixed(2)} s.jpg`;
      const source = () => inTurn(() => seek(seconds).then(() => photoNow(video)));
      const place = { className: undefined, heldOut: false, recording };
      return { path: name, name: cleanName(name), ...place, source };
    });
    await use(planOf(frames));
  } finally {
    video.removeAttribute("src");
    video.load();
    URL.revokeObjectURL(address);
  }
}
