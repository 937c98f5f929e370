//! The directions along which some rows vary most, nearly as principal components would give them.

use ndarray::{Array2, Axis, s};

use crate::kernels::linear::Rounded;

const POWER_ITERATIONS: usize = 2;
/// A direction with less than this share of its length left lies among the earlier ones.
const LEAST_SHARE: f32 = 1e-4;

/// `count` rows of length 1 at right angles, or rows of zeros once the sample has no more to give.
pub fn main_directions(sample: &Array2<f32>, count: usize) -> Array2<f32> {
    let mut basis = orthonormal(sample.slice(s![..count, ..]).to_owned());
    let [rows, columns] = [sample.view(), sample.t()].map(Rounded::new);
    for _ in 0..POWER_ITERATIONS {
        basis = orthonormal(rows.after(columns.after(basis.view()).view()));
    }
    basis
}

/// Modified Gram-Schmidt.
fn orthonormal(mut rows: Array2<f32>) -> Array2<f32> {
    for index in 0..rows.nrows() {
        let (done, mut rest) = rows.view_mut().split_at(Axis(0), index);
        let mut row = rest.row_mut(0);
        let before = row.dot(&row).sqrt();
        for earlier in done.rows() {
            let along = row.dot(&earlier);
            row.scaled_add(-along, &earlier);
        }
        let length = row.dot(&row).sqrt();
        row *= if length > LEAST_SHARE * before { length.recip() } else { 0.0 };
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_that_lie_in_few_directions_lose_nothing() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut noise = |shape| Array2::from_shape_simple_fn(shape, || random.f32() - 0.5);
        let sample: Array2<f32> = noise((50, 4)).dot(&noise((4, 30)));
        let basis = main_directions(&sample, 6);
        let lost = sample.dot(&basis.t()).dot(&basis) - &sample;
        assert!(lost.iter().all(|value| value.abs() < 1e-3));
    }
}
