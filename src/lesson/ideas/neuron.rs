//! One photo's way from pixels to a probability.

use serde::Serialize;

use crate::dataset::error::{all_finite, same_size};
use crate::kernels::descent::largest_magnitude;
use crate::lesson::Examples;
use crate::regression::error::in_range;
use crate::regression::{RegressionError, sigmoid};

/// Where a photo's value lands when it is flattened: row by row, then R, G, B.
pub fn place_in_x(row: usize, column: usize, channel: usize, width: usize) -> usize {
    (row * width + column) * 3 + channel
}

/// One channel of one pixel: its place in x, its byte, and that byte divided by 255.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    pub index: usize,
    pub byte: u8,
    pub value: f64,
}

pub(super) fn photo_bytes(photos: &Examples, photo: usize) -> Result<&[u8], RegressionError> {
    in_range("The photo's index", photo, 0, photos.count() - 1)?;
    Ok(&photos.pixels()?[photo * photos.width()..][..photos.width()])
}

/// A pixel's red, green and blue in x, for photos that are `width` pixels wide.
pub fn pixel_places(
    photos: &Examples,
    width: usize,
    photo: usize,
    (row, column): (usize, usize),
) -> Result<[Place; 3], RegressionError> {
    let bytes = photo_bytes(photos, photo)?;
    in_range("The photos' width", width, 1, bytes.len() / 3)?;
    in_range("The row", row, 0, bytes.len() / 3 / width - 1)?;
    in_range("The column", column, 0, width - 1)?;
    Ok([0, 1, 2].map(|channel| {
        let index = place_in_x(row, column, channel, width);
        Place { index, byte: bytes[index], value: photos.value(photo, index) }
    }))
}

/// Everything that happens to one photo in the neuron.
#[derive(Debug, Clone, PartialEq)]
pub struct Neuron {
    /// The sum of the pixels' pushes toward label 1, and of those toward label 0.
    pub push_for: f64,
    pub push_against: f64,
    /// w·x
    pub weighted_sum: f64,
    pub z: f64,
    pub a: f64,
    /// Each pixel's share of w·x, scaled so that the strongest is ±1.
    pub pushes: Vec<f64>,
    /// w laid out as a photo: 128 is zero, and the strongest weight is 1 or 255.
    pub weight_picture: Vec<u8>,
}

fn scaled_to_one(values: &[f64]) -> impl Iterator<Item = f64> {
    let largest = largest_magnitude(values).max(f64::MIN_POSITIVE);
    values.iter().map(move |value| value / largest)
}

impl Neuron {
    /// z = w·x + b and a = σ(z), with w·x taken apart pixel by pixel.
    pub fn trace(
        photos: &Examples,
        photo: usize,
        w: &[f64],
        b: f64,
    ) -> Result<Self, RegressionError> {
        same_size("Weights, one for each value", photo_bytes(photos, photo)?.len(), w.len())?;
        all_finite("w and b", w.iter().copied().chain([b]))?;
        let terms: Vec<f64> =
            (0..w.len()).map(|place| w[place] * photos.value(photo, place)).collect();
        let pushes: Vec<f64> = terms.chunks(3).map(|pixel| pixel.iter().sum()).collect();
        let push_for: f64 = pushes.iter().map(|push| push.max(0.0)).sum();
        let push_against: f64 = pushes.iter().map(|push| push.min(0.0)).sum();
        let weighted_sum = push_for + push_against;
        let z = weighted_sum + b;
        Ok(Self {
            push_for,
            push_against,
            weighted_sum,
            z,
            a: sigmoid(z),
            pushes: scaled_to_one(&pushes).collect(),
            weight_picture: scaled_to_one(w).map(|w| (128.0 + 127.0 * w).round() as u8).collect(),
        })
    }
}
