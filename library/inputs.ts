// What a program may give the library, and how it is taken.
import type { Bytes } from "./bytes.ts";
import { WhiskerError } from "./errors.ts";
import { PhotoError } from "./photos/types.ts";
import { firstFrame, nextFrame } from "./photos/video.ts";

/** The contents of a file. */
export type FileInput = ArrayBufferView | ArrayBuffer | Blob | Response;

/** A photo's file, or a picture in a page: an `img`, a `video`, a canvas, `ImageData` or a bitmap. */
export type PhotoInput = FileInput | ImageBitmapSource;

export const badArgument = (message: string) => new WhiskerError("BadArgument", message);

/** Undefined for anything but a file's contents. Bytes are not copied. */
export function contentsOf(file: unknown): Blob | Bytes | Promise<Blob> | undefined {
  if (file instanceof Blob) return file;
  if (file instanceof ArrayBuffer) return new Uint8Array(file);
  if (ArrayBuffer.isView(file))
    return new Uint8Array(file.buffer as ArrayBuffer, file.byteOffset, file.byteLength);
  // Naming `Response` makes Node load all of its `fetch`, so this comes last.
  if (!(file instanceof Response)) return undefined;
  if (file.ok) return file.blob();
  const message = `Cannot load ${file.url}: the server answered ${file.status}.`;
  throw new PhotoError("Unreadable", message);
}

/** Firefox turns a phone's video upright when it draws it, but not when it makes a bitmap of it. */
function upright(picture: ImageBitmapSource): ImageBitmapSource {
  if (!("videoWidth" in picture) || picture.readyState < picture.HAVE_CURRENT_DATA) return picture;
  const canvas = new OffscreenCanvas(picture.videoWidth, picture.videoHeight);
  canvas.getContext("2d")?.drawImage(picture, 0, 0);
  return canvas;
}

/** Takes the frame that is on show now. */
async function bitmapOf(picture: ImageBitmapSource): Promise<ImageBitmap> {
  try {
    if ("complete" in picture && !picture.complete) await picture.decode();
    const bitmap = await createImageBitmap(upright(picture));
    // Only reading a pixel shows whether another site's picture may be read.
    const probe = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    probe?.drawImage(bitmap, 0, 0, 1, 1, 0, 0, 1, 1);
    probe?.getImageData(0, 0, 1, 1);
    return bitmap;
  } catch (cause) {
    if (cause instanceof TypeError) throw notAPhotoInput();
    const message =
      (cause as Error).name === "SecurityError"
        ? "This picture comes from another site. Load it with crossOrigin set, from a server that allows that."
        : "This element shows no picture. Wait until it has loaded.";
    throw new PhotoError("Unreadable", message);
  }
}

/** `isComing` says that a video with no source yet will get one. */
async function frameOf(video: HTMLVideoElement, isComing: boolean) {
  const isLoading = isComing || video.srcObject || video.networkState === video.NETWORK_LOADING;
  if (video.readyState < video.HAVE_CURRENT_DATA && isLoading && !video.error)
    await firstFrame(video);
  // A `VideoFrame` costs this thread no pixel work, but only one that knows its rotation is upright.
  if (!globalThis.VideoFrame || !("rotation" in VideoFrame.prototype)) return bitmapOf(video);
  try {
    return new VideoFrame(video);
  } catch {
    // A camera says that it has loaded a moment before its first frame. `bitmapOf` names other faults.
    await nextFrame(video);
    return bitmapOf(video);
  }
}

const notAPhotoInput = () =>
  badArgument(
    "A photo must be a file's contents (bytes or a Blob, not a path or an address), or an img, video or canvas.",
  );

type Taken = Blob | Bytes | ImageBitmap;

async function take(photo: PhotoInput): Promise<Taken> {
  const contents = contentsOf(photo);
  if (contents) return contents;
  if (typeof createImageBitmap !== "function") throw notAPhotoInput();
  return bitmapOf(photo as ImageBitmapSource);
}

/** The photo as it is now, so that the caller may go on to reuse its buffer or its canvas. */
export async function photoNow(photo: PhotoInput): Promise<Taken | VideoFrame> {
  if (ArrayBuffer.isView(photo) || photo instanceof ArrayBuffer)
    return (contentsOf(photo) as Bytes).slice();
  // p5.js wraps its videos and images. Its camera has no source until the user has allowed it.
  const { elt, canvas } = Object(photo) as { elt?: PhotoInput; canvas?: PhotoInput };
  const picture = elt ?? canvas ?? photo;
  const isVideo = "videoWidth" in Object(picture);
  return isVideo ? frameOf(picture as HTMLVideoElement, !!elt) : take(picture);
}

/** For one of many photos, which could not all be held twice. Only a frame that may change is taken now. */
export function photoLater(photo: PhotoInput): () => Promise<Taken> {
  if (typeof photo !== "object" || !photo) throw notAPhotoInput();
  if (!("getContext" in photo || "videoWidth" in photo)) return () => take(photo);
  const frame = take(photo);
  frame.catch(() => {});
  return () => frame;
}
