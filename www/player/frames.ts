import { nextFrame } from "../../library/photos/video.ts";

/**
 * Calls `answer` for each new frame, with at most `lanes` calls under way. Frames that come meanwhile
 * are skipped, so slow answers never pile up. Ends on an abort, and rejects when `answer` does.
 */
export async function answerFrames(
  video: HTMLVideoElement,
  lanes: number,
  answer: () => Promise<void>,
  signal: AbortSignal,
): Promise<void> {
  const underWay = new Set<Promise<void>>();
  let failure: { error: unknown } | undefined;
  // The first answer also loads the model. Others beside it would start workers for nothing.
  for (let room = 1, frame = nextFrame(video); ; room = lanes) {
    await frame;
    if (signal.aborted) return;
    if (failure) throw failure.error;
    frame = nextFrame(video);
    if (video.readyState < video.HAVE_CURRENT_DATA) continue;
    const call: Promise<void> = answer()
      .catch((error) => {
        failure = { error };
      })
      .finally(() => underWay.delete(call));
    underWay.add(call);
    if (underWay.size >= room) await Promise.race(underWay);
  }
}
