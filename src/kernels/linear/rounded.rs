//! A large matrix, rounded once for many integer products.

use ndarray::{Array2, ArrayView2, Axis};

use crate::kernels::network::{Activation, Dense};

/// Rows in each part. Longer sums would be rounded more coarsely, and would leave the cache.
const DEPTH: usize = 1_024;

/// A right-hand factor. Its products are right to about a thousandth of their own size, and are the
/// same on every processor.
pub struct Rounded {
    parts: Vec<Dense>,
    columns: usize,
}

impl Rounded {
    pub fn new(b: ArrayView2<f32>) -> Self {
        let parts = b.axis_chunks_iter(Axis(0), DEPTH).map(|part| Dense::from_floats(part.t()));
        Self { parts: parts.collect(), columns: b.ncols() }
    }

    /// a·self.
    pub fn after(&self, a: ArrayView2<f32>) -> Array2<f32> {
        let mut sum = Array2::zeros((a.nrows(), self.columns));
        for (part, a) in self.parts.iter().zip(a.axis_chunks_iter(Axis(1), DEPTH)) {
            let a = a.as_standard_layout();
            let products = part.apply(a.as_slice().expect("it has no gaps"), Activation::None);
            sum += &Array2::from_shape_vec(sum.dim(), products).expect("it has this shape");
        }
        sum
    }
}
