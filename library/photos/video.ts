// Waiting for a video's pictures.

/** A paused video reports no frames, nor does a hidden tab, whose serial device still wants answers. */
const LONGEST_WAIT_MS = 200;
/** For browsers that cannot tell when a frame is new. */
const FRAME_MS = 33;

export function nextFrame(video: HTMLVideoElement): Promise<void> {
  return new Promise((resolve) => {
    if (!video.requestVideoFrameCallback) return void setTimeout(resolve, FRAME_MS);
    const request = video.requestVideoFrameCallback(() => resolve(clearTimeout(timer)));
    const timer = setTimeout(
      () => resolve(video.cancelVideoFrameCallback(request)),
      LONGEST_WAIT_MS,
    );
  });
}

/** Settles once a video has its first picture, or has failed to get one. */
export async function firstFrame(video: HTMLVideoElement): Promise<void> {
  await new Promise((resolve) => {
    for (const type of ["loadeddata", "error"])
      video.addEventListener(type, resolve, { once: true });
  });
  await nextFrame(video);
}
