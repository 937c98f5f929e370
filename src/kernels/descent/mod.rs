//! The SIMD loops behind the tuned descent. They know nothing of training.

mod fixed_point;
mod logistic;
mod passes;
mod products;
mod recycled;
mod symmetric;

use bytemuck::cast;
use wide::{f64x8, i16x8, u8x16};

pub use logistic::{mean_loss, residuals};
pub use passes::{Scores, Sums, scores, weighted_sum};
pub use products::{CrossProducts, gram};
pub use recycled::RecycledProducts;

pub fn largest_magnitude(values: &[f64]) -> f64 {
    values
        .iter()
        .fold(0.0, |largest, value| if value.abs() > largest { value.abs() } else { largest })
}

/// Sixteen bytes as two vectors of 16-bit numbers.
#[inline(always)]
fn widen(bytes: u8x16) -> [i16x8; 2] {
    [cast(bytes.interleave_low(u8x16::ZERO)), cast(bytes.interleave_high(u8x16::ZERO))]
}

/// The values after a row's last whole group, padded with zeros.
fn tail<T: Copy + Default, const GROUP: usize>(row: &[T]) -> [T; GROUP] {
    let (rest, mut padded) = (row.as_chunks::<GROUP>().1, [T::default(); GROUP]);
    padded[..rest.len()].copy_from_slice(rest);
    padded
}

/// Separate running sums let additions overlap.
const LANES: usize = 8;

pub fn sum(values: &[f64]) -> f64 {
    let (body, tail) = values.as_chunks::<LANES>();
    let sums = body.iter().fold(f64x8::ZERO, |sums, &values| sums + f64x8::from(values));
    sums.reduce_add() + tail.iter().sum::<f64>()
}

fn dot<T: Copy + Into<f64>>(left: &[T], right: &[f64]) -> f64 {
    let ((left_body, left_tail), (right_body, right_tail)) =
        (left.as_chunks::<LANES>(), right[..left.len()].as_chunks::<LANES>());
    let mut sums = f64x8::ZERO;
    for (left, &right) in left_body.iter().zip(right_body) {
        sums += f64x8::from(left.map(T::into)) * f64x8::from(right);
    }
    let tail = left_tail.iter().zip(right_tail).map(|(&left, right)| left.into() * right);
    sums.reduce_add() + tail.sum::<f64>()
}
