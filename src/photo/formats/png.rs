use std::io::Cursor;

use png::{BitDepth, ColorType, Decoder, Transformations};

use super::Format::Png;
use crate::photo::cicp::Cicp;
use crate::photo::{ColourSpace, Colours, Picture, PictureError, PixelLayout, Rows, check_size};

/// The first frame. A `gAMA` chunk is ignored, as Pillow ignores it.
pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(Png.damaged())?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(Png.damaged())?;

    let (colour_type, depth) = reader.output_color_type();
    let is_grey = matches!(colour_type, ColorType::Grayscale | ColorType::GrayscaleAlpha);
    let layout = PixelLayout {
        colours: if is_grey { Colours::Grey } else { Colours::Rgb },
        has_alpha: matches!(colour_type, ColorType::GrayscaleAlpha | ColorType::Rgba),
        full_scale: if depth == BitDepth::Sixteen { 65_535.0 } else { 255.0 },
    };
    let mut rows = Rows::new(width, height, layout)?;
    let mut push = |row: &[u8]| {
        if depth == BitDepth::Sixteen {
            rows.push(&Vec::from_iter(row.as_chunks().0.iter().copied().map(u16::from_be_bytes)));
        } else {
            rows.push(row);
        }
    };
    if reader.info().interlaced {
        let length = reader.output_buffer_size().ok_or(PictureError::Unsupported(Png))?;
        let mut samples = vec![0; length];
        let frame = reader.next_frame(&mut samples).map_err(Png.damaged())?;
        samples.chunks(frame.line_size).for_each(push);
    } else {
        while let Some(row) = reader.next_row().map_err(Png.damaged())? {
            push(row.data());
        }
    }

    let info = reader.info();
    rows.finish(&match info.coding_independent_code_points {
        Some(codes) => ColourSpace::from(Cicp {
            primaries: codes.color_primaries.into(),
            transfer: codes.transfer_function.into(),
        }),
        None => info.icc_profile.as_deref().map(Vec::from).into(),
    })
}
