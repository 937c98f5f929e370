//! Products of bytes and `f64`s, without converting a single byte to a float.
//!
//! Each `f64` is cut into three 16-bit limbs on a shared scale, and SIMD multiplies and adds eight
//! 16-bit pairs in one instruction. The sums are exact, so the only error is the cut: 2⁻⁴⁷ of the
//! largest value, about what `f64` itself loses over a sum as long as a photo.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16};

use super::{BLOCK, largest_magnitude, tail, widen};
use crate::dataset::PIXEL_MAX;

const LIMBS: usize = 3;
const LIMB_BASE: f64 = 65536.0;
/// The largest whole number whose top limb cannot round up out of an `i16`.
const FULL_SCALE: f64 = 32766.0 * LIMB_BASE * LIMB_BASE;
/// An `i32` lane holds this many sums of two byte × limb products: 2³¹ / (2 · 255 · 2¹⁵).
const EXACT_STEPS: usize = 128;

/// Wasm has no prefetch, so the loops read a byte of the next block as they go. Scoring and summing
/// each draw in half of it, which asks memory for an even flow.
fn to_prefetch<'a, const STRIDE: usize>(
    upcoming: &mut &'a [u8],
    steps: usize,
) -> &'a [[u8; STRIDE]] {
    upcoming.split_off(..steps * STRIDE).unwrap_or_default().as_chunks().0
}

/// What one step of the lowest limb is worth, for values up to `bound`.
fn unit_for(bound: f64) -> f64 {
    (bound / FULL_SCALE).max(f64::MIN_POSITIVE)
}

fn cut(value: f64, unit: f64) -> [i16; LIMBS] {
    let mut rest = (value / unit).round_ties_even() as i64;
    [(); LIMBS].map(|()| {
        let limb = rest as i16;
        rest = (rest - i64::from(limb)) >> 16;
        limb
    })
}

fn join([low, middle, high]: [f64; LIMBS]) -> f64 {
    (high * LIMB_BASE + middle) * LIMB_BASE + low
}

/// For 16 columns: the limbs of the first eight weights, and of the second eight.
type WeightLimbs = [[i16x8; LIMBS]; 2];

/// Computes wᵀx for photos.
pub struct Scorer {
    limbs: Vec<WeightLimbs>,
    unit: f64,
}

impl Scorer {
    pub fn new(w: &[f64]) -> Self {
        let unit = unit_for(largest_magnitude(w));
        let mut limbs = vec![WeightLimbs::default(); w.len() / 16 + 1];
        for (limbs, weights) in limbs.as_flattened_mut().iter_mut().zip(w.chunks(8)) {
            for (lane, &weight) in weights.iter().enumerate() {
                for (vector, limb) in limbs.iter_mut().zip(cut(weight, unit)) {
                    vector.as_mut_array()[lane] = limb;
                }
            }
        }
        Self { limbs, unit }
    }

    pub fn score(&self, rows: [&[u8]; BLOCK], upcoming: &mut &[u8]) -> [f64; BLOCK] {
        let (whole, last) = self.limbs.split_at(self.limbs.len() - 1);
        let mut totals = [[0.0; LIMBS]; BLOCK];
        // Strip by strip, so that a strip's limbs stay in the nearest cache for all the rows.
        for (strip, limbs) in whole.chunks(STRIP).enumerate() {
            for (rows, totals) in rows.as_chunks().0.iter().zip(totals.as_chunks_mut().0) {
                let rows = <[_; 2]>::map(*rows, |row| &row.as_chunks().0[strip * STRIP..]);
                score_two_rows(rows, limbs, totals, to_prefetch(upcoming, limbs.len()));
            }
        }
        for (&[upper, lower], totals) in rows.as_chunks().0.iter().zip(totals.as_chunks_mut().0) {
            score_two_rows([&[tail(upper)], &[tail(lower)]], last, totals, &[]);
        }
        totals.map(|totals| join(totals) * self.unit / PIXEL_MAX)
    }
}

/// Each group of 16 columns adds to a sum twice.
const STRIP: usize = EXACT_STEPS / 2;

#[inline(never)]
fn score_two_rows(
    rows: [&[[u8; 16]]; 2],
    limbs: &[WeightLimbs],
    totals: &mut [[f64; LIMBS]; 2],
    upcoming: &[[u8; 16]],
) {
    let rows = [&rows[0][..limbs.len()], &rows[1][..limbs.len()]];
    let (mut sums, mut touched) = ([[i32x4::ZERO; LIMBS]; 2], 0);
    for (index, limbs) in limbs.iter().enumerate() {
        touched |= upcoming.get(index).map_or(0, |bytes| bytes[0]);
        let (upper, lower) = (widen(rows[0][index].into()), widen(rows[1][index].into()));
        for limb in 0..LIMBS {
            let (low, high) = (limbs[0][limb], limbs[1][limb]);
            sums[0][limb] += upper[0].dot(low) + upper[1].dot(high);
            sums[1][limb] += lower[0].dot(low) + lower[1].dot(high);
        }
    }
    std::hint::black_box(touched);
    for (total, sum) in totals.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        *total += sum.to_array().map(i64::from).iter().sum::<i64>() as f64;
    }
}

/// For 16 columns: the limbs' sums for each four.
type ColumnSums = [[i32x4; LIMBS]; 4];

/// Adds up weight·x over photos.
pub struct WeightedSum {
    recent: Vec<ColumnSums>,
    recent_steps: usize,
    total: Vec<f64>,
    unit: f64,
}

impl WeightedSum {
    /// No weight may be larger than `bound` in magnitude.
    pub fn new(width: usize, bound: f64) -> Self {
        let recent = vec![ColumnSums::default(); width / 16 + 1];
        Self { recent, recent_steps: 0, total: vec![0.0; width], unit: unit_for(bound) }
    }

    pub fn add(&mut self, rows: [&[u8]; BLOCK], weights: [f64; BLOCK], upcoming: &mut &[u8]) {
        if self.recent_steps == EXACT_STEPS {
            self.flush();
        }
        self.recent_steps += BLOCK / 2;
        let limbs = weights.map(|weight| cut(weight, self.unit));
        let whole = self.recent.len() - 1;
        for (rows, limbs) in rows.as_chunks::<4>().0.iter().zip(limbs.as_chunks::<4>().0) {
            let paired = [0, 2].map(|row| {
                [0, 1, 2].map(|limb| cast([[limbs[row][limb], limbs[row + 1][limb]]; 4]))
            });
            add_four_rows(
                rows.map(|row| row.as_chunks().0),
                &paired,
                &mut self.recent[..whole],
                to_prefetch(upcoming, whole),
            );
            let tails = rows.map(|row| [tail(row)]);
            add_four_rows(
                tails.each_ref().map(|tail| &tail[..]),
                &paired,
                &mut self.recent[whole..],
                &[],
            );
        }
    }

    pub fn finish(mut self) -> Vec<f64> {
        self.flush();
        self.total.iter_mut().for_each(|total| *total *= self.unit / PIXEL_MAX);
        self.total
    }

    fn flush(&mut self) {
        for (totals, sums) in self.total.chunks_mut(4).zip(self.recent.as_flattened_mut()) {
            let sums = std::mem::take(sums).map(i32x4::to_array);
            for (lane, total) in totals.iter_mut().enumerate() {
                *total += join(sums.map(|sum| sum[lane].into()));
            }
        }
        self.recent_steps = 0;
    }
}

/// Interleaving two rows puts a column's two bytes side by side, where one `dot` weighs both.
#[inline(never)]
fn add_four_rows(
    rows: [&[[u8; 16]]; 4],
    limbs: &[[i16x8; LIMBS]; 2],
    sums: &mut [ColumnSums],
    upcoming: &[[u8; 32]],
) {
    let rows = rows.map(|row| &row[..sums.len()]);
    let mut touched = 0;
    for (index, sums) in sums.iter_mut().enumerate() {
        touched |= upcoming.get(index).map_or(0, |bytes| bytes[0]);
        let [a, b, c, d] = [0, 1, 2, 3].map(|row| u8x16::from_array(rows[row][index]));
        let [first, second, third, fourth] = sums;
        add_pairs(a.interleave_low(b), c.interleave_low(d), limbs, [first, second]);
        add_pairs(a.interleave_high(b), c.interleave_high(d), limbs, [third, fourth]);
    }
    std::hint::black_box(touched);
}

#[inline(always)]
fn add_pairs(
    upper: u8x16,
    lower: u8x16,
    limbs: &[[i16x8; LIMBS]; 2],
    sums: [&mut [i32x4; LIMBS]; 2],
) {
    let (upper, lower) = (widen(upper), widen(lower));
    for limb in 0..LIMBS {
        sums[0][limb] += upper[0].dot(limbs[0][limb]) + lower[0].dot(limbs[1][limb]);
        sums[1][limb] += upper[1].dot(limbs[0][limb]) + lower[1].dot(limbs[1][limb]);
    }
}
