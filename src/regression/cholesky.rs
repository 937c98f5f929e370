//! The inverse of a symmetric, positive definite matrix.

use ndarray::{Array2, s};

use crate::kernels::linear::gram;

/// A⁻¹ = L⁻ᵀ·L⁻¹, where A = L·Lᵀ is Cholesky's factorisation.
pub fn inverse(matrix: &Array2<f32>) -> Array2<f32> {
    let size = matrix.nrows();
    let mut lower = Array2::<f32>::zeros((size, size));
    for i in 0..size {
        for j in 0..=i {
            let rest = matrix[[i, j]] - lower.slice(s![i, ..j]).dot(&lower.slice(s![j, ..j]));
            lower[[i, j]] =
                if i == j { rest.max(f32::EPSILON).sqrt() } else { rest / lower[[j, j]] };
        }
    }
    // Row j is column j of L⁻¹, by forward substitution.
    let mut upper = Array2::<f32>::zeros((size, size));
    for j in 0..size {
        for i in j..size {
            let known = lower.slice(s![i, j..i]).dot(&upper.slice(s![j, j..i]));
            upper[[j, i]] = (f32::from(i == j) - known) / lower[[i, i]];
        }
    }
    gram(upper.view())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        let mut random = fastrand::Rng::with_seed(1);
        for size in [1, 2, 9, 40] {
            let rows = Array2::from_shape_simple_fn((size, 12), || random.f32() - 0.5);
            let matrix = rows.dot(&rows.t()) + Array2::<f32>::eye(size) * 0.1;
            let error = matrix.dot(&inverse(&matrix)) - Array2::<f32>::eye(size);
            assert!(error.iter().all(|value| value.abs() < 1e-4), "size {size}");
        }
    }
}
