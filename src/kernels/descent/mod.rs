//! The SIMD loops behind the tuned descent. They know nothing of training.

mod fixed_point;
mod logistic;
mod products;
mod recycled;
mod symmetric;

use std::ops::Range;

use bytemuck::cast;
use wide::{f64x8, i16x8, u8x16};

pub use logistic::{mean_loss, residuals};
pub use products::{CrossProducts, gram};
pub use recycled::RecycledProducts;
use symmetric::Symmetric;

use crate::dataset::{Examples, Values};

/// Examples are scored and summed this many at a time, which is few enough to stay in the cache
/// between the two.
const BLOCK: usize = 16;

fn blocks(count: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(BLOCK).map(move |start| start..count.min(start + BLOCK))
}

/// The rows of a block. A short block repeats its last row, so that loops have a fixed shape.
fn rows<'a, T>(values: &'a [T], width: usize, block: &Range<usize>) -> [&'a [T]; BLOCK] {
    std::array::from_fn(|row| &values[(block.start + row).min(block.end - 1) * width..][..width])
}

/// One pass over the examples. It gives `weigh` each block's wᵀx (zeros with no `w`), to be
/// replaced by that block's weights, and returns Σ weight·x (nothing with no `weight_bound`).
pub fn sweep(
    examples: &Examples,
    w: Option<&[f64]>,
    weight_bound: Option<f64>,
    weigh: &mut dyn FnMut(Range<usize>, &mut [f64]),
) -> Vec<f64> {
    let width = examples.width();
    let mut weigh_block = |block: Range<usize>, scores: Option<[f64; BLOCK]>| {
        let (mut weights, used) = (scores.unwrap_or_default(), block.len());
        weigh(block, &mut weights[..used]);
        weights[used..].fill(0.0);
        weights
    };
    match examples.values() {
        Values::Pixels(pixels) => {
            let scorer = w.map(fixed_point::Scorer::new);
            let mut sum = weight_bound.map(|bound| fixed_point::WeightedSum::new(width, bound));
            for block in blocks(examples.count()) {
                let rows = rows(pixels, width, &block);
                let mut upcoming = &pixels[block.end * width..];
                let scores = scorer.as_ref().map(|scorer| scorer.score(rows, &mut upcoming));
                let weights = weigh_block(block, scores);
                sum.iter_mut().for_each(|sum| sum.add(rows, weights, &mut upcoming));
            }
            sum.map(fixed_point::WeightedSum::finish).unwrap_or_default()
        }
        Values::Features(features) => {
            let mut sum = vec![0.0; weight_bound.map_or(0, |_| width)];
            for block in blocks(examples.count()) {
                let rows = rows(features, width, &block);
                let weights = weigh_block(block, w.map(|w| rows.map(|row| dot(row, w))));
                for (row, weight) in rows.iter().zip(weights) {
                    sum.iter_mut().zip(*row).for_each(|(sum, &x)| *sum += weight * f64::from(x));
                }
            }
            sum
        }
    }
}

/// wᵀx + b for every example.
pub fn scores(examples: &Examples, w: &[f64], b: f64) -> Vec<f64> {
    let mut z = Vec::with_capacity(examples.count());
    sweep(examples, Some(w), None, &mut |_, scores| z.extend(scores.iter().map(|score| score + b)));
    z
}

/// Σ weight·x over the examples.
pub fn weighted_sum(examples: &Examples, weights: &[f64]) -> Vec<f64> {
    let bound = Some(largest_magnitude(weights));
    sweep(examples, None, bound, &mut |block, out| out.copy_from_slice(&weights[block]))
}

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
