//! Decodes ordinary JPEGs, which gives the same pixels in every browser, and sooner than most.

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::{Format, MAX_SIDE, PhotoFile, Picture, Span};

/// Enough above the networks' 224 that the filtered resize has the last word.
const LEAST_REDUCED_SIDE: u32 = 288;
const REDUCTIONS: [(u32, JpegScale); 3] =
    [(8, JpegScale::Eighth), (4, JpegScale::Quarter), (2, JpegScale::Half)];
/// A progressive file needs up to 6 bytes a pixel at any scale, and wasm never gives memory back.
const MOST_BUFFERED_PIXELS: u32 = 26_000_000;

impl PhotoFile {
    /// The upright sRGB picture of a JPEG, at a half, a quarter or an eighth of its size if it is
    /// large. `None` leaves it to another decoder: other formats, CMYK, grey with a profile, huge
    /// progressive files, and any that this one finds fault with.
    pub fn decode(&self) -> Option<Picture> {
        if self.format != Format::Jpeg {
            return None;
        }
        let short = self.width.min(self.height);
        let reduction =
            REDUCTIONS.iter().find(|(divisor, _)| short / divisor >= LEAST_REDUCED_SIDE);
        let options = DecoderOptions::default()
            .set_strict_mode(true)
            .set_max_width(MAX_SIDE as usize)
            .set_max_height(MAX_SIDE as usize)
            .jpeg_set_scale(reduction.map(|&(_, scale)| scale));
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.bytes), options);
        decoder.decode_headers().ok()?;
        let profile = decoder.icc_profile();
        let knows_colours = match decoder.input_colorspace()? {
            ColorSpace::YCbCr | ColorSpace::RGB => true,
            ColorSpace::Luma => profile.is_none(),
            _ => false,
        };
        let is_huge = self.width * self.height > MOST_BUFFERED_PIXELS;
        if !knows_colours || (is_huge && decoder.buffers_all_coefficients()?) {
            return None;
        }
        let (width, height) = decoder.output_dimensions()?;
        let stored = Picture::from_rgb(width as u32, height as u32, decoder.decode().ok()?).ok()?;
        let frame = reduction.map(|&(divisor, _)| {
            let span = |length| Span { start: 0.0, length: f64::from(length) / f64::from(divisor) };
            [span(self.width), span(self.height)]
        });
        let picture = Picture { frame, ..stored }.upright(self.orientation);
        Some(picture.into_srgb(&profile.unwrap_or_default()))
    }
}
