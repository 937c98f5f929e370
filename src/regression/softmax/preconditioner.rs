//! Shortens steps along the few directions in which the examples vary most.
//!
//! The cost is thousands of times steeper along those than along the rest, and without this the
//! descent would zigzag for hundreds of steps. The optimum stays where it is.

use ndarray::Array2;

use crate::kernels::linear::{Rounded, gram, product};
use crate::regression::cholesky::inverse;

/// About the squared length that an example has outside the directions that it shares with others.
const RIDGE: f32 = 0.5;

/// The matrix ρ·(XᵀX + ρI)⁻¹ of a sample X, held as I − Xᵀ·(X·Xᵀ + ρI)⁻¹·X (Woodbury's identity).
pub struct Preconditioner {
    /// Xᵀ.
    into_sample: Rounded,
    /// (X·Xᵀ + ρI)⁻¹·X.
    out_of_sample: Rounded,
}

impl Preconditioner {
    /// The most examples that a sample needs.
    pub const SAMPLE: usize = 512;

    pub fn new(sample: Array2<f32>) -> Self {
        let mut products = gram(sample.view());
        products.diag_mut().mapv_inplace(|square| square + RIDGE);
        let solved = product(inverse(&products).view(), sample.view());
        Self { into_sample: Rounded::new(sample.t()), out_of_sample: Rounded::new(solved.view()) }
    }

    pub fn apply(&self, rows: &mut Array2<f32>) {
        *rows -= &self.out_of_sample.after(self.into_sample.after(rows.view()).view());
    }
}
