//! How alike two photos are: the correlation of their leading features.
//!
//! Unlike a distance between scaled features, it does not depend on the other photos, so one burst
//! looks like one burst even when there is nothing else to compare it with.

use ndarray::{Array1, ArrayView1};

/// Features with no spread at all, as of a plain grey picture, are like nothing.
pub const LEAST_SPREAD: f32 = 1e-6;

/// The features less their mean.
pub fn centred(features: ArrayView1<f32>) -> Array1<f32> {
    // Summed in f64, equal values have exactly their own value as their mean.
    let sum = features.fold(0.0, |sum, &value| sum + f64::from(value));
    &features - (sum / features.len() as f64) as f32
}

/// The length of the centred features.
pub fn spread(features: &[f32]) -> f32 {
    let centred = centred(features.into());
    centred.dot(&centred).sqrt().max(LEAST_SPREAD)
}

/// The features with mean 0 and length 1. The dot product of two profiles is their likeness.
pub fn profile(features: &[f32]) -> Array1<f32> {
    centred(features.into()) / spread(features)
}

/// The mean of the `count` highest values, or of all if there are fewer.
pub fn mean_of_highest(mut values: Vec<f32>, count: usize) -> f32 {
    if count < values.len() {
        values.select_nth_unstable_by(count, |a, b| b.total_cmp(a));
        values.truncate(count);
    }
    values.iter().sum::<f32>() / values.len() as f32
}

/// At most `most` of the items, evenly spaced.
pub fn thinned(items: &[usize], most: usize) -> Vec<usize> {
    let kept = items.len().min(most);
    (0..kept).map(|place| items[place * items.len() / kept]).collect()
}
