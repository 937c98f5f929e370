//! From a photo's file to the square of pixels that a model sees.
//!
//! [`Picture::decode`] gives the upright sRGB picture in a file, and [`Picture::square`] squashes
//! it for a model. A project keeps a [`StoredCopy`] of each photo, and trains on that.

mod cicp;
mod colour;
mod copy;
mod error;
pub(crate) mod fingerprint;
pub(crate) mod formats;
mod resize;
mod rows;
#[cfg(test)]
mod tests;
mod visible;

pub(crate) use colour::{ColourSpace, Colours};
pub use copy::StoredCopy;
pub use error::PictureError;
pub use fingerprint::Fingerprint;
pub use formats::Format;
pub(crate) use rows::{PixelLayout, Rows};

/// What the 200-megapixel cameras in phones take.
const MAX_PIXELS: u64 = 16_384 * 12_288;
/// Firefox cannot hold a bitmap with a side over 32,767.
const MAX_SIDE: u32 = 32_000;

/// Refuses a size past the limits.
pub(crate) fn check_size(width: u32, height: u32) -> Result<(), PictureError> {
    if width.max(height) > MAX_SIDE || u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(PictureError::TooLarge { width, height });
    }
    Ok(())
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
    /// The frame of a photo of this size, once it is decoded at 1 / `divisor` of it.
    fn frame(width: u32, height: u32, divisor: u32) -> Option<[Self; 2]> {
        // Lengths in 1,024ths add up exactly, so a mirrored frame never leaves the picture.
        let span =
            |length| Self { start: 0.0, length: f64::from(length * 1024 / divisor) / 1024.0 };
        (divisor > 1).then(|| [span(width), span(height)])
    }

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

    /// Takes three bytes a pixel, or four. Transparency goes on white, or on black where white
    /// would hide the picture.
    pub fn from_rgb_or_rgba(width: u32, height: u32, bytes: Vec<u8>) -> Result<Self, PictureError> {
        check_size(width, height)?;
        if bytes.len() != width as usize * height as usize * 4 {
            return Self::from_rgb(width, height, bytes);
        }
        let (mut rgb, opacity) = rows::split_opacity(bytes, PixelLayout::bytes(Colours::Rgb, true));
        visible::put_on_background(&mut rgb, &opacity);
        Self::from_rgb(width, height, rgb)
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
}
