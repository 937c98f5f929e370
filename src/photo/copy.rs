//! The small JPEG that stands for a photo in a project.

use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};
use sha2::{Digest, Sha256};

use super::formats::{Jpeg, orientation_of};
use super::{Format, Picture, PictureError};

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
    pub fn of_file(file: &[u8]) -> Result<Self, PictureError> {
        let picture = Picture::decode(file)?;
        Ok(match as_own_copy(file) {
            Some(jpeg) => Self { jpeg, picture },
            None => Self::of_picture(&picture),
        })
    }

    pub fn of_picture(picture: &Picture) -> Self {
        let small = picture.resized(copy_size(picture.width, picture.height));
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
        Self { picture: Picture::decode(&jpeg).expect("a fresh copy decodes"), jpeg }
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

/// A small, plain JPEG keeps its compressed data, which saves compressing the photo twice.
fn as_own_copy(file: &[u8]) -> Option<Vec<u8>> {
    let jpeg = (Format::of(file) == Ok(Format::Jpeg)).then(|| Jpeg::parse(file))??;
    let (width, height) = jpeg.size();
    let will_do = copy_size(width, height) == (width, height)
        && jpeg.has_end_marker()
        && jpeg.has_plain_colours()
        && orientation_of(file).unwrap_or(1) == 1;
    will_do.then(|| jpeg.without_metadata())
}

fn copy_size(width: u32, height: u32) -> (u32, u32) {
    let scale = (f64::from(SHORT_SIDE) / f64::from(width.min(height))).min(1.0);
    let scaled = |length: u32| (f64::from(length) * scale).round() as u32;
    (scaled(width).min(SHORT_SIDE * MAX_ASPECT), scaled(height).min(SHORT_SIDE * MAX_ASPECT))
}
