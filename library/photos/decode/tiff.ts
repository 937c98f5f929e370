import { decode, decodeImage, type IFD, toRGBA8 } from "utif2";
import { PhotoError } from "../types.ts";
import { type Checked, type Decoded, damaged, rectanglesOf } from "./decoded.ts";

const TAGS = {
  width: "t256",
  height: "t257",
  bits: "t258",
  compression: "t259",
  colours: "t262",
  stripOffsets: "t273",
  samples: "t277",
  stripLengths: "t279",
  planes: "t284",
  tileOffsets: "t324",
  tileLengths: "t325",
  extraSamples: "t338",
  sampleFormat: "t339",
  iccProfile: "t34675",
};

const [WHITE_IS_ZERO, GREY, RGB, PALETTE, CMYK, YCBCR] = [0, 1, 2, 3, 5, 6];
/** None, three kinds of fax, LZW, JPEG, two codes for Deflate, and PackBits. */
const COMPRESSIONS = [1, 2, 3, 4, 5, 7, 8, 32946, 32773];
const JPEG = 7;
const PREMULTIPLIED_ALPHA = 1;

const values = (page: IFD, tag: keyof typeof TAGS) => (page[TAGS[tag]] ?? []) as number[];

/** utif2 returns a blank or jumbled picture for the rest, and no error. */
function isSupported(page: IFD): boolean {
  const [bits = 1] = values(page, "bits");
  const [samples = 1] = values(page, "samples");
  const [colours = WHITE_IS_ZERO] = values(page, "colours");
  const [compression = 1] = values(page, "compression");
  const [planes = 1] = values(page, "planes");
  const [sampleFormat = 1] = values(page, "sampleFormat");
  const readable = {
    [WHITE_IS_ZERO]: samples === 1 && [1, 4, 8, 16].includes(bits),
    [GREY]: samples === 1 ? [1, 2, 8, 16].includes(bits) : samples === 2 && bits === 8,
    [RGB]: [3, 4].includes(samples) && [8, 16].includes(bits),
    [PALETTE]: bits <= 8,
    [CMYK]: samples >= 4 && bits === 8,
    [YCBCR]: compression === JPEG,
  }[colours];
  const isInterleaved = planes === 1 || samples === 1;
  return !!readable && isInterleaved && sampleFormat === 1 && COMPRESSIONS.includes(compression);
}

function isWhole(page: IFD, fileLength: number): boolean {
  const offsets = [...values(page, "stripOffsets"), ...values(page, "tileOffsets")];
  const lengths = [...values(page, "stripLengths"), ...values(page, "tileLengths")];
  return offsets.length > 0 && offsets.every((at, part) => at + (lengths[part] ?? 0) <= fileLength);
}

/** Puts right the kinds of extra channel that utif2 overlooks. */
function mendAlpha(page: IFD, rgba: Uint8Array): void {
  const [extra] = values(page, "extraSamples");
  if (extra === undefined) return;
  const isGrey = values(page, "colours")[0] === GREY;
  for (let at = 0; at < rgba.length; at += 4) {
    const alpha = (isGrey ? page.data[at / 2 + 1] : rgba[at + 3]) as number;
    // An extra channel of kind 0 is not transparency.
    rgba[at + 3] = extra > PREMULTIPLIED_ALPHA ? alpha : 255;
    if (extra !== PREMULTIPLIED_ALPHA) continue;
    for (let channel = at; channel < at + 3; channel++)
      rgba[channel] = Math.min(255, (rgba[channel] as number) + 255 - alpha);
  }
}

// utif2 looks for an optional helper on `window` when it meets CMYK.
Object.assign(globalThis, { window: globalThis });

export async function decodeTiff(file: Checked): Promise<Decoded> {
  const { buffer } = file.bytes;
  const [page] = decode(buffer);
  if (!page || !isWhole(page, buffer.byteLength)) throw damaged(file);
  // The size limit was checked on another reading of the header.
  if (values(page, "width")[0] !== file.width || values(page, "height")[0] !== file.height)
    throw damaged(file);
  if (!isSupported(page))
    throw new PhotoError(
      "Unsupported",
      "Whisker cannot read this kind of TIFF. Save it as an ordinary RGB TIFF, a JPEG or a PNG.",
    );
  decodeImage(buffer, page);
  const rgba = toRGBA8(page);
  mendAlpha(page, rgba);
  const { width, height } = page;
  const iccProfile = Uint8Array.from(values(page, "iccProfile"));
  return { width, height, rgba: rectanglesOf(rgba, width * 4), iccProfile };
}
