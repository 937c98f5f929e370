//! Shortens steps along the few directions in which the examples vary most.
//!
//! The cost is thousands of times steeper along those than along the rest, and without this the
//! descent would zigzag for hundreds of steps. The optimum stays where it is.

use ndarray::{Array1, Array2, Axis};

use crate::kernels::linear::{Rounded, gram, product};
use crate::regression::cholesky::inverse;

/// About the squared length that an example has outside the directions that it shares with others.
const RIDGE: f32 = 0.5;
/// How much of the differences between classes counts. The whitening penalty ignores them, and the
/// log loss flattens as they are learned, so the cost is less steep that way than it looks.
const BETWEEN_CLASSES: f32 = 0.3;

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

    /// `means` has the mean of each sampled example's class.
    pub fn new(mut sample: Array2<f32>, means: &Array2<f32>) -> Self {
        sample.scaled_add(BETWEEN_CLASSES - 1.0, means);
        let mut products = gram(sample.view());
        products.diag_mut().mapv_inplace(|square| square + RIDGE);
        let solved = product(inverse(&products).view(), sample.view());
        Self { into_sample: Rounded::new(sample.t()), out_of_sample: Rounded::new(solved.view()) }
    }

    pub fn apply(&self, rows: &Array2<f32>) -> Array2<f32> {
        rows - self.out_of_sample.after(self.into_sample.after(rows.view()).view())
    }
}

/// One row for each class.
pub fn class_means(rows: &Array2<f32>, labels: &[usize]) -> Array2<f32> {
    let classes = labels.iter().max().map_or(0, |last| last + 1);
    let (mut sums, mut counts) =
        (Array2::<f32>::zeros((classes, rows.ncols())), Array1::<f32>::zeros(classes));
    for (row, &class) in rows.rows().into_iter().zip(labels) {
        sums.row_mut(class).scaled_add(1.0, &row);
        counts[class] += 1.0;
    }
    sums / counts.insert_axis(Axis(1))
}
