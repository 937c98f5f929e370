use std::io::Cursor;

use image_webp::WebPDecoder;

use super::Format::Webp;
use crate::photo::{Colours, Picture, PictureError, PixelLayout, Rows};

/// The first frame.
pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    let mut decoder = WebPDecoder::new(Cursor::new(file)).map_err(Webp.damaged())?;
    // No chunk can be longer than the file, whatever it says of itself.
    decoder.set_memory_limit(file.len());
    let (width, height) = decoder.dimensions();
    let layout = PixelLayout::bytes(Colours::Rgb, decoder.has_alpha());
    let mut rows = Rows::new(width, height, layout)?;
    let mut samples = vec![0_u8; width as usize * height as usize * layout.channels()];
    decoder.read_image(&mut samples).map_err(Webp.damaged())?;
    rows.push(&samples);
    rows.finish(&decoder.icc_profile().ok().flatten().into())
}
