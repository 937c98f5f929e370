//! Decodes a JPEG, at a half, a quarter or an eighth of its size if it is large.

use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;
use zune_jpeg::{JpegDecoder, JpegScale};

use super::{Format, Jpeg};
use crate::photo::{ColourSpace, Colours, MAX_SIDE, Picture, PictureError, Span, check_size};

/// Enough above the networks' 224 that the filtered resize has the last word.
const LEAST_REDUCED_SIDE: u32 = 288;
const REDUCTIONS: [(u32, JpegScale); 3] =
    [(8, JpegScale::Eighth), (4, JpegScale::Quarter), (2, JpegScale::Half)];
const DAMAGED: PictureError = PictureError::Damaged(Format::Jpeg);

pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    let jpeg = Jpeg::parse(file).ok_or(DAMAGED)?;
    let (width, height) = jpeg.size();
    check_size(width, height)?;
    if !jpeg.is_ordinary() {
        return Err(PictureError::Unsupported(Format::Jpeg));
    }
    let guarded = jpeg.with_guarded_end().ok_or(DAMAGED)?;
    let forgiving = || {
        // Cameras and editors break small rules. A decoder that has to stop leaves the rest grey.
        let picture = decode_scans(&guarded, (width, height), false)?;
        let last_row = picture.rgb.rchunks(picture.width as usize * 3).next()?;
        last_row.iter().any(|&value| value != last_row[0]).then_some(picture)
    };
    decode_scans(&guarded, (width, height), true)
        .or_else(|| jpeg.has_end_marker().then(forgiving)?)
        .ok_or(DAMAGED)
}

fn decode_scans(file: &[u8], (width, height): (u32, u32), is_strict: bool) -> Option<Picture> {
    let fits = |(divisor, _): &(u32, _)| width.min(height) / divisor >= LEAST_REDUCED_SIDE;
    let (divisor, scale) = REDUCTIONS.into_iter().find(fits).unzip();
    let options = DecoderOptions::default()
        .set_max_width(MAX_SIDE as usize)
        .set_max_height(MAX_SIDE as usize)
        .jpeg_set_scale(scale);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(file), options);
    decoder.decode_headers().ok()?;
    let stored = decoder.input_colorspace()?;
    let (colours, output) = match stored {
        ColorSpace::Luma => (Colours::Grey, ColorSpace::Luma),
        ColorSpace::CMYK | ColorSpace::YCCK => (Colours::Cmyk, ColorSpace::CMYK),
        _ => (Colours::Rgb, ColorSpace::RGB),
    };
    decoder.set_options(options.set_strict_mode(is_strict).jpeg_set_out_colorspace(output));
    let (reduced_width, reduced_height) = decoder.output_dimensions()?;
    let mut samples = decoder.decode().ok()?;
    if colours == Colours::Cmyk {
        // Photoshop stores 255 for no ink, and every other program follows it.
        samples.iter_mut().for_each(|sample| *sample = 255 - *sample);
    }
    let rgb = ColourSpace::from(decoder.icc_profile()).to_srgb(colours, samples);
    let picture = Picture::from_rgb(reduced_width as u32, reduced_height as u32, rgb).ok()?;
    Some(Picture { frame: Span::frame(width, height, divisor.unwrap_or(1)), ..picture })
}
