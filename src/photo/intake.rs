//! Gathers a decoded photo strip by strip, so that a huge one is never in memory here.

use super::{Picture, PictureError, file, resize};

/// Larger photos shrink to this short side on the way in. At over three times the largest model
/// input, resizing twice gives nearly what resizing once would.
const WORKING_SIDE: u32 = 768;

/// A copy of a panorama keeps this many squares of its middle.
pub(super) const MAX_ASPECT: u32 = 2;

/// A rectangle of whole pixels.
#[derive(Debug, Clone, Copy, PartialEq, serde::Serialize)]
pub struct Region {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

impl Region {
    pub(super) fn centred(outer: (u32, u32), (width, height): (u32, u32)) -> Self {
        Self { left: (outer.0 - width) / 2, top: (outer.1 - height) / 2, width, height }
    }

    pub(super) fn whole(width: u32, height: u32) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    /// Its size once shrunk, if need be, to this short side.
    pub(super) fn size_within(self, short_side: u32) -> (u32, u32) {
        let scale = (f64::from(short_side) / f64::from(self.width.min(self.height))).min(1.0);
        let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
        (scaled(self.width), scaled(self.height))
    }
}

/// How much of a photo is worth reading.
#[derive(Debug, Clone, Copy)]
pub enum Keep {
    /// What the models see.
    Square,
    /// What a stored copy shows.
    Shape,
}

impl Keep {
    pub(super) fn region(self, width: u32, height: u32) -> Region {
        let aspect = match self {
            Self::Square => 1,
            Self::Shape => MAX_ASPECT,
        };
        let longest = width.min(height) * aspect;
        // Equal margins make it the same region whichever way up the photo is stored.
        let trimmed = |length: u32| length - length.saturating_sub(longest) / 2 * 2;
        Region::centred((width, height), (trimmed(width), trimmed(height)))
    }
}

/// Takes the rows of [`Intake::region`] from top to bottom, as RGBA.
pub struct Intake {
    region: Region,
    working_size: (u32, u32),
    /// The rows so far, on white and at their working width.
    rgb: Vec<u8>,
}

impl Intake {
    pub fn new(width: u32, height: u32, keep: Keep) -> Result<Self, PictureError> {
        file::check_size(width, height)?;
        if width == 0 || height == 0 {
            return Err(PictureError::WrongLength { width, height, found: 0 });
        }
        let region = keep.region(width, height);
        let working_size = region.size_within(WORKING_SIDE);
        let rgb = Vec::with_capacity(working_size.0 as usize * region.height as usize * 3);
        Ok(Self { region, working_size, rgb })
    }

    pub fn region(&self) -> Region {
        self.region
    }

    pub fn push_rows(&mut self, rgba: &[u8]) -> Result<(), PictureError> {
        let width = self.region.width;
        let height = rgba.len().div_ceil(width as usize * 4) as u32;
        let mut strip = Picture::from_rgb(width, height, on_white(rgba))?;
        if width != self.working_size.0 {
            let size = (self.working_size.0, height);
            strip = resize::bicubic(&strip, Region::whole(width, height), size);
        }
        self.rgb.extend(strip.rgb);
        Ok(())
    }

    pub fn finish(self) -> Result<Picture, PictureError> {
        let rows = Picture::from_rgb(self.working_size.0, self.region.height, self.rgb)?;
        if rows.height == self.working_size.1 {
            return Ok(rows);
        }
        Ok(resize::bicubic(&rows, Region::whole(rows.width, rows.height), self.working_size))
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
