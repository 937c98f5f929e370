// From any photo to a picture. Rust decodes every file but HEIC and AVIF, whose decoders load on demand.
import { heifInfo, Picture, StoredCopy } from "../../../pkg/whisker-vision.js";
import { isRefusal } from "../../errors.ts";
import { fileBytes } from "../file-bytes.ts";
import { type Bytes, PhotoError, type SentPhoto } from "../types.ts";
import { pictureOfBitmap, pictureOfFrame } from "./bitmap.ts";
import { decodeInBrowser, isPlainAvif, isPlainWebp } from "./in-browser.ts";

/** Photos above this size are decoded one at a time, however many workers there are. */
const LARGE_PIXELS = 30_000_000;

/** Runs `work` in its turn among all workers, or at once where there are no locks. */
async function inTurn<T>(work: () => T): Promise<T> {
  const hasLocks = await globalThis.navigator?.locks?.query().catch(() => false);
  return hasLocks ? navigator.locks.request("whisker-large-photo", work) : work();
}

async function decodeHeif(file: Bytes): Promise<Picture> {
  const { format, pixels } = heifInfo(file);
  const decoder = await (format === "HEIC" ? import("./heic.ts") : import("./avif.ts"))
    .then(({ load }) => load())
    .catch(() => {
      const message = `The ${format} decoder did not load. Check the connection and reload.`;
      throw new PhotoError("Unreadable", message);
    });
  const picture = pixels > LARGE_PIXELS ? await inTurn(() => decoder(file)) : decoder(file);
  if (picture) return picture;
  const message = `This ${format} file is damaged, or of a kind that cannot be read here.`;
  throw new PhotoError("Damaged", message);
}

/** `undefined` for a file that needs a decoder outside Rust. */
function inRust<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (!isRefusal(error) || error.kind !== "NeedsDecoder") throw error;
  }
}

/** The upright sRGB picture, for the caller to free. */
export async function decode(source: SentPhoto): Promise<Picture> {
  if ("rgb" in source) return new Picture(source.width, source.height, source.rgb);
  if ("copyTo" in source) return pictureOfFrame(source);
  if ("close" in source) return pictureOfBitmap(source);
  const file = await fileBytes(source);
  return (
    (isPlainWebp(file) && (await decodeInBrowser(file))) ||
    inRust(() => Picture.decode(file)) ||
    (isPlainAvif(file) && (await decodeInBrowser(file))) ||
    decodeHeif(file)
  );
}

function intoCopy(picture: Picture): StoredCopy {
  const copy = StoredCopy.ofPicture(picture);
  picture.free();
  return copy;
}

/** The photo's stored copy, for the caller to free. A file gives the same one on every device. */
export async function storedCopyOf(source: SentPhoto): Promise<StoredCopy> {
  if ("rgb" in source || "close" in source) return intoCopy(await decode(source));
  const file = await fileBytes(source);
  return inRust(() => StoredCopy.ofFile(file)) ?? intoCopy(await decodeHeif(file));
}
