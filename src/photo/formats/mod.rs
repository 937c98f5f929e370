//! Finds a file's format from its bytes, and hands it to that format's decoder.

mod bmp;
mod gif;
pub(crate) mod heif;
mod jpeg;
mod jpeg_segments;
mod png;
mod raw;
mod tiff;
mod tiff_directory;
mod tiff_fax;
mod webp;

use std::io::Cursor;

use imagesize::{Compression, ImageType};
pub(super) use jpeg_segments::Jpeg;

use super::{Picture, PictureError};

#[derive(Debug, Clone, Copy, PartialEq, strum::Display, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[strum(serialize_all = "UPPERCASE")]
#[serde(rename_all = "UPPERCASE")]
pub enum Format {
    Jpeg,
    Png,
    #[strum(to_string = "WebP")]
    #[serde(rename = "WebP")]
    Webp,
    Gif,
    Bmp,
    Avif,
    Tiff,
    Heic,
}

impl Format {
    pub(crate) fn of(file: &[u8]) -> Result<Self, PictureError> {
        if file.is_empty() {
            return Err(PictureError::Empty);
        }
        Ok(match imagesize::image_type(file) {
            Ok(ImageType::Jpeg) => Self::Jpeg,
            Ok(ImageType::Png) => Self::Png,
            Ok(ImageType::Webp) => Self::Webp,
            Ok(ImageType::Gif) => Self::Gif,
            Ok(ImageType::Tiff) => Self::Tiff,
            // "BM" also starts ordinary text.
            Ok(ImageType::Bmp) if zune_bmp::probe_bmp(file) => Self::Bmp,
            Ok(ImageType::Heif(Compression::Av1)) => Self::Avif,
            Ok(ImageType::Heif(_)) => Self::Heic,
            _ => return Err(PictureError::NotAPhoto),
        })
    }

    /// For `map_err`: a decoder's own words would mean nothing to the user.
    fn damaged<Cause>(self) -> impl Fn(Cause) -> PictureError {
        move |_| PictureError::Damaged(self)
    }
}

impl Picture {
    /// The upright sRGB picture in a JPEG, PNG, WebP, GIF, BMP, TIFF or camera raw file.
    ///
    /// A large photo comes out at a fraction of its size, which is still more than a model sees.
    pub fn decode(file: &[u8]) -> Result<Self, PictureError> {
        if raw::is_raw(file) {
            return raw::decode_preview(file);
        }
        let format = Format::of(file)?;
        let stored = match format {
            Format::Jpeg => jpeg::decode(file),
            Format::Png => png::decode(file),
            Format::Webp => webp::decode(file),
            Format::Gif => gif::decode(file),
            Format::Bmp => bmp::decode(file),
            Format::Tiff => tiff::decode(file),
            Format::Avif | Format::Heic => {
                heif::Heif::read(file).and(Err(PictureError::NeedsDecoder(format)))
            }
        };
        let stored = stored.map_err(|error| match error {
            PictureError::WrongLength { .. } => PictureError::Damaged(format),
            other => other,
        })?;
        Ok(stored.upright(orientation_of(file).unwrap_or(1)))
    }
}

/// The file's EXIF orientation.
pub(super) fn orientation_of(file: &[u8]) -> Option<u32> {
    if let Some(directory) = tiff_directory::Directory::first(file) {
        return directory.number(::tiff::tags::Tag::Orientation.to_u16());
    }
    // Editors often break one tag and leave the others sound.
    let exif = exif::Reader::new()
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(file))
        .or_else(|error| error.distill_partial_result(|_| ()))
        .ok()?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field.value.get_uint(0).filter(|value| (1..=8).contains(value))
}
