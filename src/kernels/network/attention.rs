//! Multi-head self-attention, softmax(Q·Kᵀ)·V, with both products in 16-bit integers.

use super::dense::BLOCK;
use super::quantise::{LARGEST_SUM, ROUNDER, Scale};
use super::reduce::larger;
use crate::kernels::integer::{Bits, Buffers, IntegerMatrix, ROW_ALIGNMENT};
use crate::kernels::widest::with_widest_vectors;

/// The integer that stands for a token's largest attention weight.
const LARGEST_WEIGHT: f32 = 8_191.0;

/// From (token, 3 × `width`), which holds each token's queries, keys and values, to (token, `width`).
/// The queries are already divided by the square root of a head's width.
pub fn self_attention(tokens: &[f32], width: usize, heads: usize) -> Vec<f32> {
    let (count, head_width) = (tokens.len() / (3 * width), width / heads);
    let (depth, padded_count) =
        (head_width.next_multiple_of(ROW_ALIGNMENT), count.next_multiple_of(ROW_ALIGNMENT));
    // The largest integers at which neither product can overflow.
    let largest_query_or_key = (LARGEST_SUM / depth as f32).sqrt();
    let largest_value = (LARGEST_SUM / LARGEST_WEIGHT / count as f32).min(32_767.0) - 1.0;

    let mut out = vec![0.0; count * width];
    let (mut weights, mut totals) = (vec![0; BLOCK * padded_count], [0; BLOCK]);
    let (mut score_buffers, mut mix_buffers) = (Buffers::default(), Buffers::default());
    for start in (0..width).step_by(head_width) {
        let part = |index: usize, largest: f32| {
            let rows = tokens.chunks_exact(3 * width);
            quantise(
                rows.map(move |row| &row[index * width + start..][..head_width]),
                depth,
                largest,
            )
        };
        let (queries, query_step) = part(0, largest_query_or_key);
        let (keys, key_step) = part(1, largest_query_or_key);
        let (mut values, value_step) = part(2, largest_value);
        let keys = IntegerMatrix::new(&keys, depth, Bits::Sixteen);
        values.resize(padded_count * depth, 0);
        let values = IntegerMatrix::from_transposed(&values, depth);

        for (queries, out) in queries.chunks(BLOCK * depth).zip(out.chunks_mut(BLOCK * width)) {
            let scores = keys.multiply(queries, &mut score_buffers);
            let scores = scores.chunks_exact(keys.padded_outputs());
            let weights = &mut weights[..scores.len() * padded_count];
            let rows = scores.zip(weights.chunks_exact_mut(padded_count)).zip(&mut totals);
            with_widest_vectors(
                #[inline(always)]
                || {
                    for ((scores, weights), total) in rows {
                        *total = exponentiate(&scores[..count], query_step * key_step, weights);
                    }
                },
            );
            let mixed = values.multiply(weights, &mut mix_buffers);
            let mixed = mixed.chunks_exact(values.padded_outputs()).zip(totals);
            with_widest_vectors(
                #[inline(always)]
                || {
                    for (out, (sums, total)) in out.chunks_exact_mut(width).zip(mixed) {
                        let scale = value_step / total as f32;
                        for (out, &sum) in out[start..][..head_width].iter_mut().zip(sums) {
                            *out = sum as f32 * scale;
                        }
                    }
                },
            );
        }
    }
    out
}

/// `rows` as integers within ±`largest`, each row padded to `depth`, and what one step is worth.
fn quantise<'a>(
    rows: impl ExactSizeIterator<Item = &'a [f32]> + Clone,
    depth: usize,
    largest: f32,
) -> (Vec<i16>, f32) {
    let mut integers = vec![0; rows.len() * depth];
    let step = with_widest_vectors(
        #[inline(always)]
        || {
            // Without their signs floats sort as their bits do, and integers compare in any order.
            let mut tops = vec![0; depth];
            for row in rows.clone() {
                for (top, value) in tops.iter_mut().zip(row) {
                    *top = value.abs().to_bits().max(*top);
                }
            }
            let top = tops.into_iter().fold(0, u32::max);
            let scale = Scale::with_step(f32::from_bits(top) / largest);
            for (row, integers) in rows.zip(integers.chunks_exact_mut(depth)) {
                scale.quantise(row, integers);
            }
            scale.step
        },
    );
    (integers, step)
}

/// The softmax of `scores` × `step` as integer `weights`, which are to be divided by the result.
#[inline(always)]
fn exponentiate(scores: &[i32], step: f32, weights: &mut [i16]) -> i32 {
    let mut highest = i32::MIN;
    for &score in scores {
        highest = highest.max(score);
    }
    let (highest, step, mut total) = (highest as f32, step * std::f32::consts::LOG2_E, 0);
    for (weight, &score) in weights.iter_mut().zip(scores) {
        let exact = scaled_power_of_two((score as f32 - highest) * step);
        let rounded = (exact + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32;
        *weight = rounded as i16;
        total += rounded;
    }
    total
}

/// [`LARGEST_WEIGHT`] × 2ˣ for x ≤ 0, to one part in 10,000.
#[inline(always)]
fn scaled_power_of_two(x: f32) -> f32 {
    // A cubic fitted to 2ᶠ from −½ to ½.
    const CUBIC: [f32; 4] = [0.999_931_9, 0.693_273_7, 0.242_554_93, 0.055_074_7];
    let c = |power: usize| CUBIC[power] * LARGEST_WEIGHT;
    // Anything lower rounds to 0 as well.
    let x = larger(x, -20.0);
    let rounded = x + ROUNDER;
    let f = x - (rounded - ROUNDER);
    let power = ((c(3) * f + c(2)) * f + c(1)) * f + c(0);
    // The whole part of x is added to the float's exponent.
    f32::from_bits(power.to_bits().wrapping_add(rounded.to_bits() << 23))
}
