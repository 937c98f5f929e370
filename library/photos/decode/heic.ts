import createLibheif from "libheif-js/libheif-wasm/libheif.js";
import { loadDecoder } from "../../workers/serve.ts";
import { type Checked, type Decoded, damaged, rectanglesOf } from "./decoded.ts";

/** The part of libheif in use. Its own type definitions leave most of it out. */
interface Libheif {
  HEAPU8: Uint8Array;
  HeifDecoder: new () => { decoder: unknown; decode(bytes: Uint8Array): HeifImage[] };
  heif_colorspace_RGB: unknown;
  heif_chroma_interleaved_RGBA: unknown;
  heif_js_decode_image2(
    handle: Handle,
    colours: unknown,
    layout: unknown,
  ): { image: unknown; channels?: Channel[] };
  heif_image_release(image: unknown): void;
  heif_context_free(context: unknown): void;
  _heif_image_handle_is_primary_image(handle: number): number;
  _heif_image_handle_get_raw_color_profile_size(handle: number): number;
  _heif_image_handle_get_raw_color_profile(error: number, handle: number, out: number): void;
  _malloc(length: number): number;
  _free(address: number): void;
}
type Handle = { $$: { ptr: number } };
type HeifImage = { handle: Handle; free(): void };
type Channel = { width: number; height: number; stride: number; data: Uint8Array };

/** The size of C's `heif_error`, which a function returns through its first argument. */
const ERROR_BYTES = 12;

/** iPhones record in Display P3, and libheif leaves the conversion to its caller. */
function iccProfileOf(libheif: Libheif, { handle }: HeifImage): Uint8Array {
  const length = libheif._heif_image_handle_get_raw_color_profile_size(handle.$$.ptr);
  const error = libheif._malloc(ERROR_BYTES + length);
  const profile = error + ERROR_BYTES;
  libheif._heif_image_handle_get_raw_color_profile(error, handle.$$.ptr, profile);
  const bytes = libheif.HEAPU8.slice(profile, profile + length);
  libheif._free(error);
  return bytes;
}

function decodeHeic(libheif: Libheif, file: Checked): Decoded {
  const decoder = new libheif.HeifDecoder();
  const images = decoder.decode(file.bytes);
  try {
    const primary = images.find(({ handle }) =>
      libheif._heif_image_handle_is_primary_image(handle.$$.ptr),
    );
    if (!primary) throw damaged(file);
    const iccProfile = iccProfileOf(libheif, primary);
    const { image, channels } = libheif.heif_js_decode_image2(
      primary.handle,
      libheif.heif_colorspace_RGB,
      libheif.heif_chroma_interleaved_RGBA,
    );
    if (!channels?.[0]) throw damaged(file);
    const { width, height, stride, data } = channels[0];
    // `data` is a view of libheif's memory, which the next photo may move.
    const rgba = rectanglesOf(data.slice(), stride);
    libheif.heif_image_release(image);
    return { width, height, rgba, iccProfile };
  } finally {
    for (const image of images) image.free();
    libheif.heif_context_free(decoder.decoder);
  }
}

let loaded: Libheif | undefined;

export async function loadHeicDecoder(): Promise<(file: Checked) => Promise<Decoded>> {
  const wasmBinary = loaded ? undefined : (await loadDecoder("libheif")).buffer;
  loaded ??= createLibheif({ wasmBinary }) as unknown as Libheif;
  const libheif = loaded;
  return async (file) => decodeHeic(libheif, file);
}
