//! A large matrix, rounded once for many fixed-point products.

use ndarray::{Array2, ArrayView2, Axis, s};

use super::fixed_point::FixedPoint;
use super::windows::LANES;
use super::{Kernel, Windows};

/// Rows in each part. Longer sums would be rounded more coarsely, and would leave the cache.
const DEPTH: usize = 1_024;

/// A right-hand factor. Its products are right to about a thousandth of their own size.
pub struct Rounded {
    parts: Vec<FixedPoint>,
    columns: usize,
}

impl Rounded {
    pub fn new(b: ArrayView2<f32>) -> Self {
        let bias = vec![0.0; b.ncols().next_multiple_of(FixedPoint::OUTPUTS)];
        let parts = b.axis_chunks_iter(Axis(0), DEPTH).map(|part| {
            let (kernel, taps) = (Kernel::pointwise(part.nrows()), part.reversed_axes());
            FixedPoint::new(kernel, taps.insert_axis(Axis(1)), None, &bias)
                .expect("the outputs make whole tiles")
        });
        Self { parts: parts.collect(), columns: b.ncols() }
    }

    /// a·self.
    pub fn after(&self, a: ArrayView2<f32>) -> Array2<f32> {
        let mut sum = Array2::zeros((a.nrows(), self.columns));
        for (part, a) in self.parts.iter().zip(a.axis_chunks_iter(Axis(1), DEPTH)) {
            // Whole vectors of zeros keep one row's size from counting toward another's.
            let mut padded = Array2::zeros((a.nrows(), a.ncols().next_multiple_of(LANES)));
            padded.slice_mut(s![.., ..a.ncols()]).assign(&a);
            let (values, kernel) = (padded.flatten(), Kernel::pointwise(padded.ncols()));
            let windows = values.as_slice().and_then(|it| Windows::new(it, [a.nrows(), 1], kernel));
            let products = part.apply(&windows.expect("the rows are the windows"), f32::MIN);
            let products =
                Array2::from_shape_vec((a.nrows(), products.len() / a.nrows()), products);
            sum += &products.expect("each row has as many").slice(s![.., ..self.columns]);
        }
        sum
    }
}
