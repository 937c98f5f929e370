use super::Format::Gif;
use crate::photo::{ColourSpace, Colours, Picture, PictureError, PixelLayout, Rows, check_size};

/// The first frame, where it lies on the file's screen.
pub(super) fn decode(file: &[u8]) -> Result<Picture, PictureError> {
    let mut decoder = gif::DecodeOptions::new().read_info(file).map_err(Gif.damaged())?;
    let frame = decoder.next_frame_info().ok().flatten().ok_or(PictureError::Damaged(Gif))?;
    let transparent = frame.transparent;
    let [left, top, frame_width, frame_height] =
        [frame.left, frame.top, frame.width, frame.height].map(usize::from);
    let width = usize::from(decoder.width()).max(left + frame_width);
    let height = usize::from(decoder.height()).max(top + frame_height);
    check_size(width as u32, height as u32)?;

    let mut palette = [[0, 0, 0, 255]; 256];
    let colours = decoder.palette().map_err(Gif.damaged())?.chunks_exact(3);
    palette.iter_mut().zip(colours).for_each(|(entry, rgb)| entry[..3].copy_from_slice(rgb));
    if let Some(index) = transparent {
        palette[usize::from(index)][3] = 0;
    }
    let mut indices = vec![0; frame_width * frame_height];
    decoder.read_into_buffer(&mut indices).map_err(Gif.damaged())?;

    let is_opaque = (frame_width, frame_height) == (width, height)
        && transparent.is_none_or(|index| memchr::memchr(index, &indices).is_none());
    let layout = PixelLayout::bytes(Colours::Rgb, !is_opaque);
    let mut rows = Rows::new(width as u32, height as u32, layout)?;
    let channels = layout.channels();
    // Every pixel is written as four bytes. Without alpha, the next one overwrites the fourth.
    let mut row = vec![0_u8; width * channels + 1];
    let mut frame_rows = indices.chunks(frame_width.max(1));
    for y in 0..height {
        row.fill(0);
        let frame_row = if y >= top { frame_rows.next().unwrap_or_default() } else { &[] };
        for (x, &index) in (left..).zip(frame_row) {
            row[x * channels..][..4].copy_from_slice(&palette[usize::from(index)]);
        }
        rows.push(&row[..width * channels]);
    }
    rows.finish(&ColourSpace::Srgb)
}
