//! A share, and how far off it may be.

use serde::Serialize;

/// 95% of a normal distribution lies within this many deviations.
const Z: f64 = 1.959_964;

/// A share with its 95% interval, which always holds it.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's score interval for a share of `count` independent trials.
    pub fn wilson(value: f64, count: f64) -> Self {
        let pull = Z * Z / count;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        // At 0 and at 1, rounding could leave the value just outside.
        Self {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }
}
