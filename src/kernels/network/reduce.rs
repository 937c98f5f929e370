//! Sums and extremes of floats, taken in one order on every processor.

use bytemuck::cast;
use wide::f32x4;

/// Values that are taken at a time, as four vectors, so that no addition waits for the one before.
const GROUP: usize = 16;

/// Two totals of the `terms` of all values, each starting from 0 and made by its own `combine`. The
/// last group is filled up with `filler`, whose terms must change nothing.
#[inline(always)]
fn reduce(
    values: &[f32],
    filler: f32,
    terms: impl Fn(f32x4) -> [f32x4; 2],
    combine: impl Fn([f32x4; 2], [f32x4; 2]) -> [f32x4; 2],
) -> [f32; 2] {
    let mut totals = [[f32x4::ZERO; 2]; 4];
    let (groups, rest) = values.as_chunks::<GROUP>();
    for &group in groups {
        let vectors: [f32x4; 4] = cast(group);
        for at in 0..4 {
            totals[at] = combine(totals[at], terms(vectors[at]));
        }
    }
    for &value in rest {
        totals[0] = combine(totals[0], terms([value, filler, filler, filler].into()));
    }
    let mut total = combine(combine(totals[0], totals[1]), combine(totals[2], totals[3]));
    for shift in [2, 1] {
        let shifted = |vector: f32x4| {
            let lanes = vector.to_array();
            f32x4::from([lanes[shift], lanes[shift ^ 1], lanes[shift ^ 2], lanes[shift ^ 3]])
        };
        total = combine(total, [shifted(total[0]), shifted(total[1])]);
    }
    [total[0].to_array()[0], total[1].to_array()[0]]
}

/// Σ (value − `centre`) and Σ (value − `centre`)².
#[inline(always)]
pub fn sums_around(values: &[f32], centre: f32) -> [f32; 2] {
    let terms = |value| [value - centre, (value - centre) * (value - centre)];
    reduce(values, centre, terms, |a, b| [a[0] + b[0], a[1] + b[1]])
}

/// The least value and the greatest, widened to take in 0.
#[inline(always)]
pub fn range(values: &[f32]) -> [f32; 2] {
    // Floats of one sign sort as their bits do, and integers compare in vectors of any width.
    let (mut negative, mut positive) = ((-0.0_f32).to_bits(), 0);
    for value in values {
        negative = value.to_bits().max(negative);
        positive = value.to_bits().cast_signed().max(positive);
    }
    [negative, positive.cast_unsigned()].map(f32::from_bits)
}

/// The largest of the values' squares, and their sum.
#[inline(always)]
pub fn squares(values: &[f32]) -> [f32; 2] {
    reduce(values, 0.0, |value| [value * value; 2], |a, b| [a[0].fast_max(b[0]), a[1] + b[1]])
}

/// `f32::max` without its care for NaN, which takes several instructions.
#[inline(always)]
pub fn larger(a: f32, b: f32) -> f32 {
    if a < b { b } else { a }
}

#[inline(always)]
pub fn smaller(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}
