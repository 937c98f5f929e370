//! Layer normalisation: each row is brought to mean 0 and variance 1, then scaled and shifted.

use super::reduce::sums_around;
use crate::kernels::widest::with_widest_vectors;

pub struct LayerNorm {
    /// One for each value of a row, as is `bias`.
    pub gain: Vec<f32>,
    pub bias: Vec<f32>,
    /// Added to the variance.
    pub epsilon: f32,
}

impl LayerNorm {
    pub fn apply(&self, rows: &[f32]) -> Vec<f32> {
        let (width, mut out) = (self.gain.len(), vec![0.0; rows.len()]);
        with_widest_vectors(
            #[inline(always)]
            || {
                for (row, out) in rows.chunks_exact(width).zip(out.chunks_exact_mut(width)) {
                    let mean = sums_around(row, 0.0)[0] / width as f32;
                    let variance = sums_around(row, mean)[1] / width as f32;
                    let scale = (variance + self.epsilon).sqrt().recip();
                    let settings = self.gain.iter().zip(&self.bias);
                    for ((out, value), (gain, bias)) in out.iter_mut().zip(row).zip(settings) {
                        *out = (value - mean) * scale * gain + bias;
                    }
                }
            },
        );
        out
    }
}
