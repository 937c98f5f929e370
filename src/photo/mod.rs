//! From a photo's file to the square of pixels that a model sees.
//!
//! [`PhotoFile`] checks the bytes, and decodes a JPEG. For other formats a decoder outside this
//! crate gives rows, which [`Intake`] gathers. The resulting [`Picture`] is upright, and is squared.

mod containers;
mod copy;
mod decode;
mod file;
pub(crate) mod fingerprint;
mod intake;
mod jpeg;
mod resize;

pub use copy::StoredCopy;
pub use file::{Format, MAX_PIXELS, MAX_SIDE, PhotoFile, check_size};
pub use fingerprint::Fingerprint;
pub use intake::Intake;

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
    #[error(
        "This photo is too large: {width}×{height} pixels. The limit is {} megapixels and \
         {MAX_SIDE} pixels a side.", MAX_PIXELS / 1_000_000
    )]
    TooLarge { width: u32, height: u32 },
    #[error("{found} bytes are not a picture of {width}×{height} pixels.")]
    WrongLength { width: u32, height: u32, found: usize },
}

/// At least one pixel of 8-bit RGB, row by row.
#[derive(Debug, Clone, PartialEq)]
pub struct Picture {
    width: u32,
    height: u32,
    rgb: Vec<u8>,
    /// Where the photo lies, across and down, if it was decoded at a fraction of its size. The
    /// pixels at one edge then reach past it.
    frame: Option<[Span; 2]>,
}

/// A stretch of one axis, in pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Span {
    start: f64,
    length: f64,
}

impl Span {
    fn mirrored_if(self, is_mirrored: bool, pixels: u32) -> Self {
        let mirrored_start = f64::from(pixels) - self.start - self.length;
        Self { start: if is_mirrored { mirrored_start } else { self.start }, ..self }
    }
}

impl Picture {
    pub fn from_rgb(width: u32, height: u32, rgb: Vec<u8>) -> Result<Self, PictureError> {
        check_size(width, height)?;
        if rgb.is_empty() || rgb.len() != width as usize * height as usize * 3 {
            return Err(PictureError::WrongLength { width, height, found: rgb.len() });
        }
        Ok(Self { width, height, rgb, frame: None })
    }

    /// Takes three bytes a pixel, or four, in which case transparency goes on white.
    pub fn from_rgb_or_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, PictureError> {
        check_size(width, height)?;
        let has_alpha = bytes.len() == width as usize * height as usize * 4;
        Self::from_rgb(width, height, if has_alpha { intake::on_white(&bytes) } else { bytes })
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    pub fn rgb(&self) -> &[u8] {
        &self.rgb
    }

    pub fn into_rgb(self) -> Vec<u8> {
        self.rgb
    }

    /// Undoes an EXIF orientation, 1 to 8.
    pub fn upright(self, orientation: u32) -> Self {
        if !(2..=8).contains(&orientation) {
            return self;
        }
        let transposed = orientation >= 5;
        let mirror_x = matches!(orientation, 2 | 3 | 7 | 8);
        let mirror_y = matches!(orientation, 3 | 4 | 6 | 7);
        let (width, height) =
            if transposed { (self.height, self.width) } else { (self.width, self.height) };
        let (pixels, _) = self.rgb.as_chunks::<3>();
        let mut rgb = Vec::with_capacity(self.rgb.len());
        for row in 0..height {
            for column in 0..width {
                let (x, y) = if transposed { (row, column) } else { (column, row) };
                let x = if mirror_x { self.width - 1 - x } else { x };
                let y = if mirror_y { self.height - 1 - y } else { y };
                rgb.extend(pixels[(y * self.width + x) as usize]);
            }
        }
        let frame = self.frame.map(|[across, down]| {
            let across = across.mirrored_if(mirror_x, self.width);
            let down = down.mirrored_if(mirror_y, self.height);
            if transposed { [down, across] } else { [across, down] }
        });
        Self { width, height, rgb, frame }
    }

    /// Converts from an ICC profile's colours. Like a browser, it ignores a profile it cannot use.
    pub fn into_srgb(mut self, icc_profile: &[u8]) -> Self {
        // The header names the profile's colour space at byte 16.
        let is_rgb = icc_profile.get(16..20) == Some(b"RGB ");
        let source = is_rgb.then(|| qcms::Profile::new_from_slice(icc_profile, false)).flatten();
        let transform = source.and_then(|source| {
            let mut srgb = qcms::Profile::new_sRGB();
            srgb.precache_output_transform();
            qcms::Transform::new(&source, &srgb, qcms::DataType::RGB8, qcms::Intent::Perceptual)
        });
        if let Some(transform) = transform {
            transform.apply(&mut self.rgb);
        }
        self
    }
}
