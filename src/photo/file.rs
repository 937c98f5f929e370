//! What a file is, judged by its bytes before anything is decoded.

use std::io::Cursor;

use imagesize::{Compression, ImageType};

use super::{PictureError, containers, jpeg};

/// Room for the 200-megapixel cameras in phones.
pub const MAX_PIXELS: u64 = 200_000_000;
/// Firefox cannot hold a bitmap with a side over 32,767.
pub const MAX_SIDE: u32 = 32_000;

#[derive(Debug, Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Format {
    Jpeg,
    Png,
    #[strum(to_string = "WebP")]
    Webp,
    Gif,
    Bmp,
    Avif,
    Tiff,
    Heic,
}

/// A whole file of a known format, within the size limit.
#[derive(Debug)]
pub struct PhotoFile {
    pub format: Format,
    /// The size as stored, before any turning.
    pub width: u32,
    pub height: u32,
    /// The EXIF orientation, 1 to 8, for [`super::Picture::upright`].
    pub orientation: u32,
    /// What to decode. Decoders disagree about orientation tags, so a browser's is shown none.
    pub bytes: Vec<u8>,
}

impl PhotoFile {
    pub fn inspect(bytes: Vec<u8>) -> Result<Self, PictureError> {
        let format = format_of(&bytes)?;
        let damaged = PictureError::Damaged(format);
        let size = size_of(format, &bytes).filter(|&(width, height)| width > 0 && height > 0);
        let (width, height) = size.ok_or(damaged.clone())?;
        check_size(width, height)?;
        let orientation = match format {
            // These say how to turn them outside EXIF, and their decoders obey.
            Format::Avif | Format::Heic => 1,
            _ => orientation_of(&bytes).unwrap_or(1),
        };
        // Browsers fill in what a cut file lacks without a word.
        let bytes = match format {
            Format::Jpeg => jpeg::without_metadata(&bytes),
            Format::Png => containers::png(&bytes),
            Format::Webp => containers::webp(bytes),
            Format::Gif => containers::gif_is_whole(&bytes).map(|()| bytes),
            Format::Bmp => containers::bmp_is_whole(&bytes, width, height).map(|()| bytes),
            Format::Avif | Format::Heic => containers::boxes_are_whole(&bytes).map(|()| bytes),
            Format::Tiff => Some(bytes),
        };
        Ok(Self { format, width, height, orientation, bytes: bytes.ok_or(damaged)? })
    }
}

/// Refuses a size past the limits.
pub fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(())
}

fn format_of(bytes: &[u8]) -> Result<Format, PictureError> {
    if bytes.is_empty() {
        return Err(PictureError::Empty);
    }
    Ok(match imagesize::image_type(bytes) {
        Ok(ImageType::Jpeg) => Format::Jpeg,
        Ok(ImageType::Png) => Format::Png,
        Ok(ImageType::Webp) => Format::Webp,
        Ok(ImageType::Gif) => Format::Gif,
        Ok(ImageType::Tiff) => Format::Tiff,
        // "BM" also starts ordinary text.
        Ok(ImageType::Bmp) if containers::bmp_size(bytes).is_some() => Format::Bmp,
        Ok(ImageType::Heif(Compression::Av1)) => Format::Avif,
        Ok(ImageType::Heif(_)) => Format::Heic,
        _ => return Err(PictureError::NotAPhoto),
    })
}

fn size_of(format: Format, bytes: &[u8]) -> Option<(u32, u32)> {
    match format {
        // `imagesize` misreads top-down bitmaps, and JPEGs with padding between segments.
        Format::Bmp => containers::bmp_size(bytes),
        Format::Jpeg => jpeg::size(bytes),
        _ => {
            let size = imagesize::blob_size(bytes).ok()?;
            Some((size.width.try_into().ok()?, size.height.try_into().ok()?))
        }
    }
}

fn orientation_of(bytes: &[u8]) -> Option<u32> {
    // Editors often break one tag and leave the others sound.
    let exif = exif::Reader::new()
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(bytes))
        .or_else(|error| error.distill_partial_result(|_| ()))
        .ok()?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field.value.get_uint(0).filter(|value| (1..=8).contains(value))
}
