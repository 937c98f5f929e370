//! Rounds floats to integers, on the finest scale at which their products still fit 32 bits.

use super::reduce::{larger, range, squares};

/// 2³¹, less room for the rounding of both factors.
pub const LARGEST_SUM: f32 = 2.1e9;
const LARGEST_16_BIT: f32 = 32_766.0;
const LARGEST_8_BIT: f32 = 127.0;
/// Keeps the scale of a row of zeros from being 0.
const LEAST_STEP: f32 = 1e-20;
/// 1.5 · 2²³. Adding it to a float leaves the nearest integer in the sum's low bits.
pub const ROUNDER: f32 = 12_582_912.0;

/// What is known of a layer's inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signs {
    Any,
    /// None is negative, so the negative integers can serve too, which halves the rounding errors.
    Rectified,
}

impl Signs {
    /// The 16-bit integer that stands for 0.
    #[inline(always)]
    pub fn zero(self) -> i16 {
        if self == Self::Rectified { -LARGEST_16_BIT as i16 } else { 0 }
    }
}

/// How integers stand for floats: value ≈ integer × `step` + `centre`.
#[derive(Clone, Copy, Default)]
pub struct Scale {
    pub step: f32,
    pub centre: f32,
}

impl Scale {
    /// Spreads the range of `values` over ±127.
    #[inline(always)]
    pub fn for_8_bits(values: &[f32]) -> Self {
        let [least, greatest] = range(values);
        let step = (greatest - least) * (0.5 / LARGEST_8_BIT);
        Self { step: larger(step, LEAST_STEP), centre: 0.5 * (least + greatest) }
    }

    /// Makes `values` fit 16 bits, as a vector no longer than `longest`. A dot product is at most
    /// the product of its vectors' lengths, so this bounds the sums.
    #[inline(always)]
    pub fn for_16_bits(values: &[f32], longest: f32, signs: Signs) -> Self {
        let [largest, sum] = squares(values);
        Self::bounding(largest.sqrt(), sum.sqrt(), longest, signs)
    }

    /// The same for any vector whose `largest` value and whose `length` are at most these.
    #[inline(always)]
    pub fn bounding(largest: f32, length: f32, longest: f32, signs: Signs) -> Self {
        let zero = f32::from(signs.zero());
        let finest = largest * (LARGEST_16_BIT - zero).recip();
        let Self { step, .. } = Self::with_step(larger(finest, length / longest));
        Self { step, centre: -zero * step }
    }

    #[inline(always)]
    pub fn with_step(step: f32) -> Self {
        Self { step: larger(step, LEAST_STEP), centre: 0.0 }
    }

    #[inline(always)]
    pub fn quantise(self, values: &[f32], integers: &mut [i16]) {
        let gain = self.step.recip();
        for (integer, value) in integers.iter_mut().zip(values) {
            *integer = ((value - self.centre) * gain + ROUNDER).to_bits() as i16;
        }
    }
}
