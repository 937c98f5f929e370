//! A share, and how far off it may be.

use serde::Serialize;

/// 95% of a normal distribution lies within this many deviations.
const Z: f64 = 1.959_964;
/// Cross-validation's models share their photos, and so their mistakes. Its accuracy varies about
/// this many times as much as that of a separate test of the same size.
const CROSS_VALIDATION_VARIANCE: f64 = 1.5;
/// Its models also lack a fifth of the photos. With them, the final model may mend this share of
/// the mistakes, or ever less once the classes have more groups than `STEEP_UP_TO`.
const MOST_MENDED: f64 = 0.2;
const STEEP_UP_TO: f64 = 15.0;

/// How an accuracy was measured.
#[derive(Debug, Clone, Copy)]
pub enum Test {
    HeldOut,
    CrossValidation,
}

impl Test {
    /// The final model's accuracy, from a share of `count` independent trials.
    pub fn estimate(self, value: f64, count: f64, groups_a_class: f64) -> Estimate {
        let Self::CrossValidation = self else { return Estimate::wilson(value, count) };
        let count = count / CROSS_VALIDATION_VARIANCE;
        let mended = (1.0 - value) * MOST_MENDED * (STEEP_UP_TO / groups_a_class).min(1.0);
        let high = Estimate::wilson(value + mended, count).high;
        Estimate { high, ..Estimate::wilson(value, count) }
    }
}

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
