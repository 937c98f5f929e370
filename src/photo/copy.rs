//! The small JPEG that stands for a photo in a project.

use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};
use sha2::{Digest, Sha256};

use super::{Format, PhotoFile, Picture, PictureError, jpeg};

/// A copy's short side is at most this.
const SHORT_SIDE: u32 = 256;
/// A panorama is squeezed to this many times its short side, so that none of it is lost.
const MAX_ASPECT: u32 = 8;
const ID_BYTES: usize = 16;

/// A photo as it is stored and trained on: the whole frame, as a small JPEG with no metadata.
#[derive(Debug, Clone, PartialEq)]
pub struct StoredCopy {
    jpeg: Vec<u8>,
    picture: Picture,
}

impl StoredCopy {
    /// The copy of a photo's file. The copy of a copy is that copy.
    pub fn of_file(bytes: &[u8]) -> Result<Self, PictureError> {
        let file = PhotoFile::inspect(bytes.to_vec())?;
        let picture = file.decode().ok_or(PictureError::Damaged(file.format))?;
        let is_own_copy = file.is_own_copy();
        Ok(if is_own_copy {
            Self { jpeg: file.bytes, picture }
        } else {
            Self::of_picture(&picture)
        })
    }

    pub fn of_picture(picture: &Picture) -> Self {
        let small = picture.resized(size_within(picture.width, picture.height, SHORT_SIDE));
        // A tiny picture is enlarged for the networks, and any loss with it.
        let is_tiny = small.width.min(small.height) < SHORT_SIDE * 3 / 4;
        let (quality, sampling) =
            if is_tiny { (100, SamplingFactor::R_4_4_4) } else { (94, SamplingFactor::R_4_2_0) };
        let mut jpeg = Vec::new();
        let mut encoder = Encoder::new(&mut jpeg, quality);
        encoder.set_sampling_factor(sampling);
        encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
        encoder
            .encode(&small.rgb, small.width as u16, small.height as u16, ColorType::Rgb)
            .expect("a small, valid picture always encodes into memory");
        Self::of_file(&jpeg).expect("a fresh copy is its own copy")
    }

    pub fn jpeg(&self) -> &[u8] {
        &self.jpeg
    }

    /// The first 128 bits of the JPEG's SHA-256, in hexadecimal.
    pub fn id(&self) -> String {
        Sha256::digest(&self.jpeg)[..ID_BYTES].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// The JPEG, decoded. Training features come from this, so a reopened project gets the same.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn into_picture(self) -> Picture {
        self.picture
    }
}

impl PhotoFile {
    /// Whether `bytes` will do as the stored copy, which saves compressing the photo twice.
    pub fn is_own_copy(&self) -> bool {
        self.format == Format::Jpeg
            && self.orientation == 1
            && size_within(self.width, self.height, SHORT_SIDE) == (self.width, self.height)
            && jpeg::has_plain_colours(&self.bytes)
    }
}

/// The size once shrunk, if need be, to this short side, and squeezed if it is a long panorama.
pub(super) fn size_within(width: u32, height: u32, short_side: u32) -> (u32, u32) {
    let scale = (f64::from(short_side) / f64::from(width.min(height))).min(1.0);
    let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
    (scaled(width).min(short_side * MAX_ASPECT), scaled(height).min(short_side * MAX_ASPECT))
}
