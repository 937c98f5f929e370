use std::sync::Arc;

use bytes::Bytes;
use ndarray::{Array1, Array2};

use super::error::{DataError, all_finite, check_set, same_size};

/// A byte of a photo, divided by this, is a value of x.
pub const PIXEL_MAX: f64 = 255.0;

/// Every example's values, one example after another.
#[derive(Debug, Clone)]
pub(crate) enum Values {
    /// Kept as the bytes they came in: an eighth of the memory of `f64`.
    Pixels(Bytes),
    Features(Arc<[f32]>),
}

/// Examples of equal length, each labelled 0 or 1. Never empty, and cheap to clone.
#[derive(Debug, Clone)]
pub struct Examples {
    values: Values,
    labels: Bytes,
    /// The labels again, ready for arithmetic.
    y: Arc<[f64]>,
    width: usize,
}

impl Examples {
    /// Photos of `width` bytes each, which count as those bytes divided by 255.
    pub fn from_pixels(
        pixels: impl Into<Bytes>,
        labels: impl Into<Bytes>,
        width: usize,
    ) -> Result<Self, DataError> {
        let pixels = pixels.into();
        Self::new(pixels.len(), Values::Pixels(pixels), labels.into(), width)
    }

    /// Vectors of `width` values each.
    pub fn from_features(
        features: Vec<f32>,
        labels: impl Into<Bytes>,
        width: usize,
    ) -> Result<Self, DataError> {
        all_finite("Features", features.iter().map(|&value| value.into()))?;
        Self::new(features.len(), Values::Features(features.into()), labels.into(), width)
    }

    fn new(length: usize, values: Values, labels: Bytes, width: usize) -> Result<Self, DataError> {
        check_set(labels.len(), width, labels.iter().map(|&label| label.into()))?;
        same_size("Values for these labels", labels.len().saturating_mul(width), length)?;
        let y = labels.iter().map(|&label| f64::from(label)).collect();
        Ok(Self { values, labels, y, width })
    }

    /// m in the course.
    pub fn count(&self) -> usize {
        self.labels.len()
    }

    /// The number of values in one example: n in the course.
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn labels(&self) -> &[u8] {
        &self.labels
    }

    /// Every photo's bytes, row by row, R, G, B.
    pub fn pixels(&self) -> Result<&[u8], DataError> {
        match &self.values {
            Values::Pixels(pixels) => Ok(&pixels[..self.count() * self.width]),
            Values::Features(_) => Err(DataError::NotPhotos),
        }
    }

    /// The course's X: one example in each column.
    pub fn x(&self) -> Array2<f64> {
        let shape = (self.count(), self.width);
        Array2::from_shape_fn(shape, |(example, place)| self.value(example, place)).reversed_axes()
    }

    /// The course's Y.
    pub fn y(&self) -> Array1<f64> {
        self.targets().to_vec().into()
    }

    pub(crate) fn targets(&self) -> &[f64] {
        &self.y[..self.count()]
    }

    pub(crate) fn value(&self, example: usize, place: usize) -> f64 {
        let index = example * self.width + place;
        match &self.values {
            Values::Pixels(pixels) => f64::from(pixels[index]) / PIXEL_MAX,
            Values::Features(features) => features[index].into(),
        }
    }

    /// The values may run on past the last example.
    pub(crate) fn values(&self) -> &Values {
        &self.values
    }

    /// The first `count` examples, where `count` is from 1 to [`Self::count`].
    pub(crate) fn first(&self, count: usize) -> Self {
        Self { labels: self.labels.slice(..count), ..self.clone() }
    }
}
