import createLibheif from "libheif-js/libheif-wasm/libheif.js";
import type { Picture } from "../../../pkg/whisker-vision.js";
import { loadOnce } from "../../workers/once.ts";
import { loadDecoder } from "../../workers/serve.ts";
import { type DecodedPixels, rowsOf } from "./rows.ts";

/** The part of libheif in use. Its own type definitions leave most of it out. */
interface Libheif {
  HeifDecoder: new () => { decoder: unknown; decode(bytes: Uint8Array): HeifImage[] };
  heif_colorspace_RGB: unknown;
  heif_chroma_interleaved_RGB: unknown;
  heif_chroma_interleaved_RGBA: unknown;
  heif_js_decode_image2(
    handle: Handle,
    colours: unknown,
    layout: unknown,
  ): { image: unknown; channels?: DecodedPixels[] };
  heif_image_release(image: unknown): void;
  heif_context_free(context: unknown): void;
  _heif_image_handle_is_primary_image(handle: number): number;
  _heif_image_handle_has_alpha_channel(handle: number): number;
}
/** The pointer is private to libheif-js, which is why package.json pins its version. */
type Handle = { $$: { ptr: number } };
type HeifImage = { handle: Handle; free(): void };

function decodeHeic(libheif: Libheif, file: Uint8Array): Picture | undefined {
  const decoder = new libheif.HeifDecoder();
  const images = decoder.decode(file);
  let decoded: unknown;
  try {
    const primary = images.find(({ handle }) =>
      libheif._heif_image_handle_is_primary_image(handle.$$.ptr),
    );
    if (!primary) return;
    const hasAlpha = !!libheif._heif_image_handle_has_alpha_channel(primary.handle.$$.ptr);
    const { image, channels } = libheif.heif_js_decode_image2(
      primary.handle,
      libheif.heif_colorspace_RGB,
      hasAlpha ? libheif.heif_chroma_interleaved_RGBA : libheif.heif_chroma_interleaved_RGB,
    );
    decoded = image;
    // libheif turns the picture upright, but leaves its colours to the caller.
    return channels?.[0] && rowsOf(channels[0], hasAlpha).finishHeif(file, true);
  } finally {
    if (decoded) libheif.heif_image_release(decoded);
    for (const image of images) image.free();
    libheif.heif_context_free(decoder.decoder);
  }
}

/** Gives a function from a file to its picture, or to `undefined` if the file is damaged. */
export const load = loadOnce(async () => {
  const wasmBinary = (await loadDecoder("libheif")).buffer;
  const libheif = createLibheif({ wasmBinary }) as unknown as Libheif;
  return (file: Uint8Array) => decodeHeic(libheif, file);
});
