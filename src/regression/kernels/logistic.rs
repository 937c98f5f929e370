//! The sigmoid and the loss, two examples at a time.

use wide::f64x2;

/// e^−600 is as good as zero, and keeps clear of the slow subnormal numbers.
const SATURATION: f64 = 600.0;

/// e^−|z|, from which both the sigmoid and the loss follow without overflow.
#[inline(always)]
fn decay(z: f64x2) -> f64x2 {
    (-z.abs().fast_min(f64x2::splat(SATURATION))).exp()
}

/// Two examples from `start`. At an odd end, the last one twice.
#[inline(always)]
fn pair(z: &[f64], labels: &[u8], start: usize) -> (f64x2, f64x2) {
    let next = (start + 1).min(z.len() - 1);
    (
        f64x2::from_array([z[start], z[next]]),
        f64x2::from_array([labels[start].into(), labels[next].into()]),
    )
}

/// Replaces each z with σ(z) − y.
pub fn residuals(z: &mut [f64], labels: &[u8]) {
    for start in (0..z.len()).step_by(2) {
        let (scores, y) = pair(z, labels, start);
        let decay = decay(scores);
        let a = scores.simd_lt(f64x2::ZERO).select(decay, f64x2::ONE) / (f64x2::ONE + decay);
        let [first, second] = (a - y).to_array();
        z[(start + 1).min(z.len() - 1)] = second;
        z[start] = first;
    }
}

pub fn mean_loss(z: &[f64], labels: &[u8]) -> f64 {
    let mut total = 0.0;
    for start in (0..z.len()).step_by(2) {
        let (scores, y) = pair(z, labels, start);
        let losses = scores.fast_max(f64x2::ZERO) - y * scores + decay(scores).ln_1p();
        let [first, second] = losses.to_array();
        total += if start + 1 < z.len() { first + second } else { first };
    }
    total / z.len() as f64
}
