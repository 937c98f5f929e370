//! A few thousand bytes about a picture, enough to tell later whether another is a copy of it.
//!
//! Only whole numbers and IEEE 754's exactly rounded operations are used, so that every machine
//! gives the same bytes.

mod histogram;
mod keypoints;

pub(crate) use histogram::BINS;
pub(crate) use keypoints::Keypoint;

use super::Picture;

/// The side of the thumbnail, which is the whole frame squashed to a square.
pub(crate) const SIDE: usize = 48;
/// Its colour has half the resolution, as in a JPEG.
pub(crate) const CHROMA_SIDE: usize = SIDE / 2;
/// Keypoints are looked for in about this many pixels, in the picture's own shape.
const WORKING_AREA: f32 = 80.0 * 80.0;
const MAX_ASPECT: f32 = 4.0;

/// What finding near-duplicates needs to know about a photo.
#[derive(Debug, Clone, PartialEq)]
pub struct Fingerprint {
    /// The width over the height.
    pub(crate) aspect: f32,
    pub(crate) luma: [u8; SIDE * SIDE],
    /// Cb and Cr, where 128 is grey.
    pub(crate) chroma: [[u8; CHROMA_SIDE * CHROMA_SIDE]; 2],
    pub(crate) histogram: [u8; BINS],
    pub(crate) keypoints: Vec<Keypoint>,
}

impl Fingerprint {
    /// Stored fingerprints of another version must be computed again.
    pub const VERSION: &str = "fingerprint-1";

    /// Give it the picture of the photo's stored copy.
    pub fn of(picture: &Picture) -> Self {
        let aspect = picture.width() as f32 / picture.height() as f32;
        let aspect = aspect.clamp(1.0 / MAX_ASPECT, MAX_ASPECT);
        let length = |stretch: f32| (WORKING_AREA * stretch).sqrt().round() as u32;
        let working = picture.resized((length(aspect), length(1.0 / aspect)));
        let thumbnail = working.resized((SIDE as u32, SIDE as u32));
        let (pixels, _) = thumbnail.rgb().as_chunks::<3>();
        let luma = std::array::from_fn(|at| luma(pixels[at]));
        let chroma = [[-43, -85, 128], [128, -107, -21]].map(|weights| {
            std::array::from_fn(|at| {
                let corner = at / CHROMA_SIDE * 2 * SIDE + at % CHROMA_SIDE * 2;
                let block =
                    [0, 1, SIDE, SIDE + 1].map(|step| weigh(pixels[corner + step], weights));
                (128 + ((block.iter().sum::<i32>() + 512) >> 10)).min(255) as u8
            })
        });
        let histogram = histogram::of(&luma, &chroma, aspect);
        Self { aspect, luma, chroma, histogram, keypoints: keypoints::find(&working) }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let aspect = self.aspect.to_le_bytes();
        let mut bytes =
            [&aspect[..], &self.luma, self.chroma.as_flattened(), &self.histogram].concat();
        bytes.extend(self.keypoints.iter().copied().flat_map(Keypoint::to_bytes));
        bytes
    }

    /// `None` if the bytes are not a fingerprint's.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (&aspect, bytes) = bytes.split_first_chunk()?;
        let (&luma, bytes) = bytes.split_first_chunk()?;
        let (&blue, bytes) = bytes.split_first_chunk()?;
        let (&red, bytes) = bytes.split_first_chunk()?;
        let (&histogram, bytes) = bytes.split_first_chunk()?;
        let (keypoints, rest) = bytes.as_chunks();
        let aspect = f32::from_le_bytes(aspect);
        let is_whole = rest.is_empty() && keypoints.len() <= keypoints::MOST;
        (is_whole && (1.0 / MAX_ASPECT..=MAX_ASPECT).contains(&aspect)).then(|| Self {
            aspect,
            luma,
            chroma: [blue, red],
            histogram,
            keypoints: keypoints.iter().map(Keypoint::from_bytes).collect(),
        })
    }
}

/// JPEG's weights, in 256ths.
fn luma(pixel: [u8; 3]) -> u8 {
    ((weigh(pixel, [77, 150, 29]) + 128) >> 8) as u8
}

fn weigh(pixel: [u8; 3], weights: [i32; 3]) -> i32 {
    pixel.into_iter().zip(weights).map(|(value, weight)| i32::from(value) * weight).sum()
}
