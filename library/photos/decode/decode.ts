import { Intake, PhotoFile, Picture, StoredCopy } from "../../../pkg/whisker-vision.js";
import { fileBytes } from "../file-bytes.ts";
import { type Bytes, PhotoError, type SentPhoto } from "../types.ts";
import { decodeInBrowser, ofBitmap } from "./browser.ts";
import { type Checked, type Decoded, damaged } from "./decoded.ts";

/** Rows reach Rust in strips of this size, far below the 16.7 megapixels of a canvas on iOS. */
const STRIP_PIXELS = 2_000_000;
/** Photos above this size are decoded one at a time, however many workers there are. */
const LARGE_PIXELS = 30_000_000;

async function decoderFor({ format }: Checked): Promise<(file: Checked) => Promise<Decoded>> {
  try {
    if (format === "HEIC") return await (await import("./heic.ts")).loadHeicDecoder();
    if (format === "TIFF") return (await import("./tiff.ts")).decodeTiff;
  } catch {
    throw new PhotoError(
      "Unreadable",
      `The ${format} decoder did not load. Check the connection and reload.`,
    );
  }
  return decodeInBrowser;
}

function gather(file: Pick<Checked, "orientation">, decoded: Decoded): Picture {
  const { width, height } = decoded;
  const intake = new Intake(width, height);
  try {
    const step = Math.floor(STRIP_PIXELS / width);
    for (let row = 0; row < height; row += step)
      intake.pushRows(decoded.rgba(0, row, width, Math.min(step, height - row)));
  } catch (error) {
    intake.free();
    throw error;
  }
  return intake.finish(file.orientation, decoded.iccProfile ?? new Uint8Array());
}

/** Runs `work` in its turn among all workers, or at once where the browser grants no locks. */
async function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const hasLocks = await navigator.locks?.query().catch(() => false);
  return hasLocks ? navigator.locks.request("whisker-large-photo", work) : work();
}

async function decodeOutsideRust(file: Checked): Promise<Picture> {
  const decoder = await decoderFor(file);
  const work = async () => {
    const decoded = await decoder(file).catch((error) => {
      throw error instanceof PhotoError ? error : damaged(file);
    });
    try {
      return gather(file, decoded);
    } finally {
      decoded.close?.();
    }
  };
  return file.width * file.height > LARGE_PIXELS ? inTurn(work) : work();
}

async function withFile<T>(
  source: Blob | Bytes,
  work: (file: PhotoFile) => Promise<T>,
): Promise<T> {
  const file = new PhotoFile(await fileBytes(source));
  return work(file).finally(() => file.free());
}

async function pictureOf(file: PhotoFile): Promise<Picture> {
  const { format, width, height, orientation } = file;
  return (
    file.decode() ?? decodeOutsideRust({ format, width, height, orientation, bytes: file.bytes() })
  );
}

/** The upright sRGB picture, for the caller to free. */
export async function decode(source: SentPhoto): Promise<Picture> {
  if ("rgb" in source) return new Picture(source.width, source.height, source.rgb);
  if ("close" in source) {
    try {
      return gather({ orientation: 1 }, ofBitmap(source));
    } finally {
      source.close();
    }
  }
  return withFile(source, pictureOf);
}

function intoCopy(picture: Picture): Bytes {
  try {
    const copy = StoredCopy.ofPicture(picture);
    const jpeg = copy.jpeg();
    copy.free();
    return jpeg;
  } finally {
    picture.free();
  }
}

/** The small JPEG to store. The copy of a copy is that copy. */
export async function copyOf(source: SentPhoto): Promise<Bytes> {
  if ("width" in source) return intoCopy(await decode(source));
  return withFile(source, async (file) =>
    file.isOwnCopy ? file.bytes() : intoCopy(await pictureOf(file)),
  );
}
