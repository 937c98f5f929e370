use super::{Format, MAX_SIDE};

/// Why a file or a buffer of pixels was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error, strum::AsRefStr)]
pub enum PictureError {
    #[error("This file is empty.")]
    Empty,
    #[error(
        "This is not a photo that Whisker reads. It reads JPEG, PNG, WebP, GIF, BMP, AVIF, TIFF \
         and HEIC."
    )]
    NotAPhoto,
    #[error("This {0} file is damaged or cut short.")]
    Damaged(Format),
    #[error("Whisker cannot read this kind of {0}. Save it as an ordinary RGB JPEG or PNG.")]
    Unsupported(Format),
    #[error(
        "This camera raw file holds no preview large enough to use. Export it as a JPEG from your \
         photo program."
    )]
    #[strum(serialize = "Unsupported")]
    RawWithoutPreview,
    #[error(
        "The Rust crate has no {0} decoder. Convert the photo to JPEG, or use Whisker's page, \
         command or JavaScript library."
    )]
    NeedsDecoder(Format),
    #[error(
        "This photo is too large: {width}×{height} pixels. The limit is about 200 megapixels \
         (16384×12288), and {MAX_SIDE} pixels a side."
    )]
    TooLarge { width: u32, height: u32 },
    #[error("{found} bytes are not a picture of {width}×{height} pixels.")]
    WrongLength { width: u32, height: u32, found: usize },
}
