use zune_bmp::BmpDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Format::Bmp;
use crate::photo::{ColourSpace, Colours, Picture, PictureError, PixelLayout, Rows};

pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    // `Rows` checks the size, and has the clearer message.
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    // The decoder reads ahead in the header, past the end of a file of very few pixels.
    let padded = (file.len() < 256).then(|| [file, &[0; 256]].concat());
    let bytes = padded.as_deref().unwrap_or(file);
    let mut decoder = BmpDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(Bmp.damaged())?;
    let ((width, height), space) =
        decoder.dimensions().zip(decoder.colorspace()).ok_or(PictureError::Damaged(Bmp))?;
    let colours = if space.is_grayscale() { Colours::Grey } else { Colours::Rgb };
    let (width, height) = (width as u32, height as u32);
    let mut rows = Rows::new(width, height, PixelLayout::bytes(colours, space.has_alpha()))?;
    if is_whole(file, width, height) != Some(true) {
        return Err(PictureError::Damaged(Bmp));
    }
    rows.push(&decoder.decode().map_err(Bmp.damaged())?);
    rows.finish(&ColourSpace::from(decoder.icc_profile().cloned()))
}

/// The decoder would fill in what a cut file lacks.
fn is_whole(file: &[u8], width: u32, height: u32) -> Option<bool> {
    let field = |at: usize| Some(u64::from(u32::from_le_bytes(*file.get(at..)?.first_chunk()?)));
    // The oldest header, of 12 bytes, has narrower fields and no compression.
    let is_oldest = field(14)? == 12;
    let is_run_length = !is_oldest && matches!(field(30)?, 1 | 2);
    let pixel_bytes = if is_run_length {
        field(34)?
    } else {
        let row_bits = u64::from(width) * u64::from(*file.get(if is_oldest { 24 } else { 28 })?);
        row_bits.div_ceil(32) * 4 * u64::from(height - 1) + row_bits.div_ceil(8)
    };
    Some(field(10)? + pixel_bytes <= file.len() as u64)
}
