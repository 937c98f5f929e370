//! A convolution or linear layer in which every output sees every channel.

use ndarray::{Array1, ArrayView3};

use super::fixed_point::FixedPoint;
use super::{FIXED_POINT_IS_FASTER, Kernel, Packed, Windows};

/// In a larger patch of pixels, the mean takes the bits that the pattern needs.
const LARGEST_ROUNDED_KERNEL: usize = 5;

pub enum Full {
    Fixed(FixedPoint),
    Float { weights: Packed, bias: Array1<f32> },
}

impl Full {
    /// `taps` is (output, row, run), in whole numbers of each output's scale.
    pub fn new(kernel: Kernel, taps: ArrayView3<f32>, scales: &[f32], bias: &[f32]) -> Self {
        let rounds = FIXED_POINT_IS_FASTER && kernel.size <= LARGEST_ROUNDED_KERNEL;
        match rounds.then(|| FixedPoint::new(kernel, taps, Some(scales), bias)).flatten() {
            Some(fixed) => Self::Fixed(fixed),
            None => Self::float(taps, scales, bias),
        }
    }

    pub(super) fn float(taps: ArrayView3<f32>, scales: &[f32], bias: &[f32]) -> Self {
        let (outputs, rows, run) = taps.dim();
        let taps = taps.to_shape((outputs, rows * run)).expect("it has as many values");
        let weights = &taps.t() * &Array1::from(scales.to_vec());
        Self::Float { weights: Packed::new(weights.view()), bias: bias.to_vec().into() }
    }

    /// (window, output), with no value below `floor`.
    pub fn apply(&self, windows: &Windows, floor: f32) -> Vec<f32> {
        match self {
            Self::Fixed(fixed) => fixed.apply(windows, floor),
            Self::Float { weights, bias } => {
                let mut out = weights.after(windows.matrix().view());
                for mut row in out.rows_mut() {
                    row.zip_mut_with(bias, |value, bias| *value = (*value + bias).max(floor));
                }
                out.into_raw_vec_and_offset().0
            }
        }
    }
}
