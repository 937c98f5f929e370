import { Intake, PhotoFile, Picture, StoredCopy } from "../../../pkg/whisker-vision.js";
import { type Bytes, PhotoError, type PhotoSource } from "../types.ts";
import { decodeInBrowser } from "./browser.ts";
import { type Checked, type Decoded, damaged } from "./decoded.ts";

const MAX_FILE_BYTES = 500_000_000;
/** Rows reach Rust in strips of this size, far below the 16.7 megapixels of a canvas on iOS. */
const STRIP_PIXELS = 2_000_000;
/** Photos above this size are decoded one at a time, however many workers there are. */
const LARGE_PIXELS = 30_000_000;

async function bytesOf(file: Blob | Bytes): Promise<Bytes> {
  if (!(file instanceof Blob)) return file;
  if (file.size > MAX_FILE_BYTES) {
    const [size, limit] = [file.size, MAX_FILE_BYTES].map((bytes) => Math.ceil(bytes / 1e6));
    throw new PhotoError(
      "TooLarge",
      `This file is too large: ${size} MB. The limit is ${limit} MB.`,
    );
  }
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new PhotoError(
      "Unreadable",
      "This file could not be read. It may have been moved or changed.",
    );
  }
}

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

function gather(file: Checked, decoded: Decoded): Picture {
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
  const file = new PhotoFile(await bytesOf(source));
  return work(file).finally(() => file.free());
}

async function pictureOf(file: PhotoFile): Promise<Picture> {
  const { format, width, height, orientation } = file;
  return (
    file.decode() ?? decodeOutsideRust({ format, width, height, orientation, bytes: file.bytes() })
  );
}

/** The upright sRGB picture, for the caller to free. */
export async function decode(source: PhotoSource): Promise<Picture> {
  if ("rgb" in source) return new Picture(source.width, source.height, source.rgb);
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
export async function copyOf(source: PhotoSource): Promise<Bytes> {
  if ("rgb" in source) return intoCopy(await decode(source));
  return withFile(source, async (file) =>
    file.isOwnCopy ? file.bytes() : intoCopy(await pictureOf(file)),
  );
}
