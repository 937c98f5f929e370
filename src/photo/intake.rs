//! Gathers a decoded photo strip by strip, so that a huge one is never in memory here.

use super::{Picture, PictureError, copy, file};

/// Larger photos shrink to this short side on the way in. At over three times the largest model
/// input, resizing twice gives nearly what resizing once would.
const WORKING_SIDE: u32 = 768;

/// Takes a photo's rows from top to bottom, as RGBA.
pub struct Intake {
    width: u32,
    height: u32,
    working_size: (u32, u32),
    /// The rows so far, on white and at their working width.
    rgb: Vec<u8>,
}

impl Intake {
    pub fn new(width: u32, height: u32) -> Result<Self, PictureError> {
        file::check_size(width, height)?;
        if width == 0 || height == 0 {
            return Err(PictureError::WrongLength { width, height, found: 0 });
        }
        let working_size = copy::size_within(width, height, WORKING_SIDE);
        let rgb = Vec::with_capacity(working_size.0 as usize * height as usize * 3);
        Ok(Self { width, height, working_size, rgb })
    }

    pub fn push_rows(&mut self, rgba: &[u8]) -> Result<(), PictureError> {
        let height = rgba.len().div_ceil(self.width as usize * 4) as u32;
        let strip = Picture::from_rgb(self.width, height, on_white(rgba))?;
        self.rgb.extend(strip.resized((self.working_size.0, height)).rgb);
        Ok(())
    }

    pub fn finish(self) -> Result<Picture, PictureError> {
        Ok(Picture::from_rgb(self.working_size.0, self.height, self.rgb)?
            .resized(self.working_size))
    }
}

pub(super) fn on_white(rgba: &[u8]) -> Vec<u8> {
    let (pixels, _) = rgba.as_chunks::<4>();
    let mut rgb = vec![[0; 3]; pixels.len()];
    for (blended, &[red, green, blue, alpha]) in rgb.iter_mut().zip(pixels) {
        let blend =
            |value: u8| 255 - ((u16::from(255 - value) * u16::from(alpha) + 127) / 255) as u8;
        *blended = if alpha == 255 { [red, green, blue] } else { [red, green, blue].map(blend) };
    }
    rgb.into_flattened()
}
