//! From a photo's file to the square of pixels that a model sees.
//!
//! [`PhotoFile`] checks the bytes, and decodes a JPEG. For other formats a decoder outside this
//! crate gives rows, which [`Intake`] gathers. The resulting [`Picture`] is upright, and is squared.

mod containers;
mod decode;
mod file;
pub(crate) mod fingerprint;
mod intake;
mod jpeg;
mod resize;

pub use file::{Format, MAX_PIXELS, MAX_SIDE, PhotoFile, check_size};
pub use fingerprint::Fingerprint;
pub use intake::{Intake, Keep, Region};
use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

/// The short side of the copy that a project stores.
pub const COPY_SIDE: u32 = 256;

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
    /// It was decoded at a fraction of its size.
    is_reduced: bool,
}

impl Picture {
    pub fn from_rgb(width: u32, height: u32, rgb: Vec<u8>) -> Result<Self, PictureError> {
        check_size(width, height)?;
        if rgb.is_empty() || rgb.len() != width as usize * height as usize * 3 {
            return Err(PictureError::WrongLength { width, height, found: rgb.len() });
        }
        Ok(Self { width, height, rgb, is_reduced: false })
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

    /// The centre square at `side`×`side`: Pillow's `crop`, then its bicubic `resize`.
    pub fn square(&self, side: u32) -> Self {
        let (short, size) = (self.width.min(self.height), (side.max(1), side.max(1)));
        if self.is_reduced {
            // Half a pixel of it is several of the original's, so the crop is not rounded.
            return resize::bicubic_middle(self, size);
        }
        resize::bicubic(self, Region::centred((self.width, self.height), (short, short)), size)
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
        Self { width, height, rgb, ..self }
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

    /// The small JPEG that a project stores. It holds nothing but the pixels.
    pub fn to_copy(&self) -> Vec<u8> {
        let region = Keep::Shape.region(self.width, self.height);
        let small = resize::bicubic(self, region, region.size_within(COPY_SIDE));
        // A tiny picture is enlarged for the networks, and any loss with it.
        let is_tiny = small.width.min(small.height) < COPY_SIDE * 3 / 4;
        let (quality, sampling) =
            if is_tiny { (100, SamplingFactor::R_4_4_4) } else { (94, SamplingFactor::R_4_2_0) };
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, quality);
        encoder.set_sampling_factor(sampling);
        encoder.set_chroma_subsampling_method(jpeg_encoder::ChromaSubsamplingMethod::Average);
        encoder
            .encode(&small.rgb, small.width as u16, small.height as u16, ColorType::Rgb)
            .expect("a small, valid picture always encodes into memory");
        bytes
    }
}
