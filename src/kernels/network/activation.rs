//! What follows a layer's sums, value by value.

use super::reduce::{larger, smaller};
use crate::kernels::widest::with_widest_vectors;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    None,
    Relu,
    Gelu,
}

impl Activation {
    #[inline(always)]
    pub(super) fn apply(self, values: &mut [f32]) {
        match self {
            Self::None => {}
            Self::Relu => {
                for value in values {
                    *value = larger(*value, 0.0);
                }
            }
            Self::Gelu => {
                for value in values {
                    *value = gelu(*value);
                }
            }
        }
    }
}

/// x · Φ(x), where Φ is the normal distribution function, to within 2e-5.
#[inline(always)]
fn gelu(x: f32) -> f32 {
    // Φ(t) − ½ is t · P(t²) / Q(t²), by a minimax fit up to this limit. Past it Φ is all but 0 or 1.
    const LIMIT: f32 = 4.5;
    let x = larger(x, -LIMIT);
    let t = smaller(x, LIMIT);
    let u = t * t;
    let p = ((0.028_570_745 * u + 3.284_366) * u + 23.469_1) * u + 341.902_45;
    let q = ((u + 20.403_322) * u + 201.649_8) * u + 857.042_53;
    x * (0.5 + t * p / q)
}

/// Adds a residual connection's `shortcut` to `values`.
pub fn add_to(values: &mut [f32], shortcut: &[f32]) {
    with_widest_vectors(
        #[inline(always)]
        || {
            for (value, earlier) in values.iter_mut().zip(shortcut) {
                *value += earlier;
            }
        },
    );
}
