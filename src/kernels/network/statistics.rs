//! Each channel's mean and spread over the places of a (place, channel) array.

use crate::kernels::widest::with_widest_vectors;

pub fn channel_means(values: &[f32], channels: usize) -> Vec<f32> {
    let places = (values.len() / channels) as f32;
    let sums = channel_sums(values, &vec![0.0; channels], |offset| offset);
    sums.into_iter().map(|sum| sum / places).collect()
}

/// √Σ (value − centre)², with one of `centres` for each channel.
pub fn channel_distances(values: &[f32], centres: &[f32]) -> Vec<f32> {
    channel_sums(values, centres, |offset| offset * offset).into_iter().map(f32::sqrt).collect()
}

/// Σ term(value − centre).
fn channel_sums(values: &[f32], centres: &[f32], term: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut sums = vec![0.0; centres.len()];
    with_widest_vectors(
        #[inline(always)]
        || {
            for place in values.chunks_exact(centres.len()) {
                for (sum, (value, centre)) in sums.iter_mut().zip(place.iter().zip(centres)) {
                    *sum += term(value - centre);
                }
            }
        },
    );
    sums
}
