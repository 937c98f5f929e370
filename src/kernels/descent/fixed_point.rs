//! Products of bytes and `f64`s, without converting a single byte to a float.
//!
//! Each `f64` is cut into three 16-bit limbs on a shared scale, and SIMD multiplies and adds eight
//! 16-bit pairs in one instruction. The sums are exact, so the only error is the cut: 2⁻⁴⁷ of the
//! largest value, about what `f64` itself loses over a sum as long as a photo.

use bytemuck::cast;
use wide::{f64x2, i16x8, i32x4, i64x2, u8x16};

use super::{BLOCK, largest_magnitude, tail, widen};
use crate::dataset::PIXEL_MAX;

const LIMBS: usize = 3;
const LIMB_BASE: f64 = 65536.0;
/// The largest whole number whose top limb cannot round up out of an `i16`.
const FULL_SCALE: f64 = 32766.0 * LIMB_BASE * LIMB_BASE;
/// An `i32` lane holds this many sums of two byte × limb products: 2³¹ / (2 · 255 · 2¹⁵).
const EXACT_STEPS: usize = 128;
/// Groups of 16 columns that are done for all of a block's rows before the next, so that their
/// limbs or sums stay in the nearest cache. Each group adds to a score's sum twice.
const STRIP: usize = EXACT_STEPS / 2;

/// Wasm has no prefetch, so the loops read a little of the next block as they go. Scoring and
/// summing each draw in half of it, which asks memory for an even flow. This gives the bytes for
/// `steps` turns of a loop, and a stand-in once none are left.
fn to_prefetch<'a, const STRIDE: usize>(
    upcoming: &mut &'a [u8],
    steps: usize,
) -> &'a [[u8; STRIDE]] {
    static STAND_IN: [u8; 32 * STRIP] = [0; _];
    upcoming.split_off(..steps * STRIDE).unwrap_or(&STAND_IN).as_chunks().0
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

#[inline(always)]
fn join([low, middle, high]: [f64x2; LIMBS]) -> f64x2 {
    (high * LIMB_BASE + middle) * LIMB_BASE + low
}

#[inline(always)]
fn to_floats(sums: i32x4) -> [f64x2; 2] {
    let pairs: i64x2 = cast(sums);
    [f64x2::from_i32x4_lower2(sums), f64x2::from_i32x4_lower2(cast(pairs.interleave_high(pairs)))]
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

    #[inline(never)]
    pub fn score(&self, rows: [&[u8]; BLOCK], upcoming: &mut &[u8]) -> [f64; BLOCK] {
        let (whole, last) = self.limbs.split_at(self.limbs.len() - 1);
        let mut totals = [[f64x2::ZERO; LIMBS]; BLOCK];
        for (strip, limbs) in whole.chunks(STRIP).enumerate() {
            for (rows, totals) in rows.as_chunks().0.iter().zip(totals.as_chunks_mut().0) {
                let rows = <[_; 2]>::map(*rows, |row| &row.as_chunks().0[strip * STRIP..]);
                score_two_rows(rows, limbs, totals, to_prefetch(upcoming, limbs.len()));
            }
        }
        for (&[upper, lower], totals) in rows.as_chunks().0.iter().zip(totals.as_chunks_mut().0) {
            score_two_rows([&[tail(upper)], &[tail(lower)]], last, totals, &[[0; _]]);
        }
        totals.map(|totals| join(totals).reduce_add() * self.unit / PIXEL_MAX)
    }
}

#[inline(never)]
fn score_two_rows(
    rows: [&[[u8; 16]]; 2],
    limbs: &[WeightLimbs],
    totals: &mut [[f64x2; LIMBS]; 2],
    upcoming: &[[u8; 16]],
) {
    let rows = [&rows[0][..limbs.len()], &rows[1][..limbs.len()]];
    let upcoming = &upcoming[..limbs.len()];
    let (mut sums, mut touched) = ([[i32x4::ZERO; LIMBS]; 2], 0);
    for index in 0..limbs.len() {
        touched |= upcoming[index][0];
        let (upper, lower) = (widen(rows[0][index].into()), widen(rows[1][index].into()));
        for limb in 0..LIMBS {
            let (low, high) = (limbs[index][0][limb], limbs[index][1][limb]);
            sums[0][limb] += upper[0].dot(low) + upper[1].dot(high);
            sums[1][limb] += lower[0].dot(low) + lower[1].dot(high);
        }
    }
    std::hint::black_box(touched);
    for (total, sum) in totals.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        let [first, second] = to_floats(*sum);
        *total += first + second;
    }
}

/// For 16 columns: the limbs' sums for each four.
type ColumnSums = [[i32x4; LIMBS]; 4];

/// Adds up weight·x over photos.
pub struct WeightedSum {
    recent: Vec<ColumnSums>,
    recent_steps: usize,
    /// Four columns each, as in `recent`.
    total: Vec<[f64x2; 2]>,
    width: usize,
    unit: f64,
}

impl WeightedSum {
    /// No weight may be larger than `bound` in magnitude.
    pub fn new(width: usize, bound: f64) -> Self {
        let recent = vec![ColumnSums::default(); width / 16 + 1];
        let total = vec![[f64x2::ZERO; 2]; 4 * recent.len()];
        Self { recent, recent_steps: 0, total, width, unit: unit_for(bound) }
    }

    #[inline(never)]
    pub fn add(&mut self, rows: [&[u8]; BLOCK], weights: [f64; BLOCK], upcoming: &mut &[u8]) {
        if self.recent_steps == EXACT_STEPS {
            self.flush();
        }
        self.recent_steps += BLOCK / 2;
        let limbs = weights.map(|weight| cut(weight, self.unit));
        let mut paired = [[[i16x8::ZERO; LIMBS]; 2]; BLOCK / 4];
        for (paired, [upper, lower]) in
            paired.as_flattened_mut().iter_mut().zip(limbs.as_chunks().0)
        {
            for limb in 0..LIMBS {
                paired[limb] = cast([[upper[limb], lower[limb]]; 4]);
            }
        }
        let (whole, last) = self.recent.split_at_mut(self.width / 16);
        let fours = || rows.as_chunks::<4>().0.iter().zip(&paired);
        for (strip, sums) in whole.chunks_mut(STRIP).enumerate() {
            for (rows, limbs) in fours() {
                let rows = rows.map(|row| &row.as_chunks().0[strip * STRIP..]);
                add_four_rows(rows, limbs, sums, to_prefetch(upcoming, sums.len()));
            }
        }
        for (rows, limbs) in fours() {
            let tails = rows.map(|row| [tail(row)]);
            add_four_rows(tails.each_ref().map(|tail| &tail[..]), limbs, last, &[[0; _]]);
        }
    }

    pub fn finish(mut self) -> Vec<f64> {
        self.flush();
        let total = &bytemuck::cast_slice::<_, f64>(&self.total)[..self.width];
        total.iter().map(|total| total * (self.unit / PIXEL_MAX)).collect()
    }

    #[inline(never)]
    fn flush(&mut self) {
        for (total, sums) in self.total.iter_mut().zip(self.recent.as_flattened_mut()) {
            let [low, middle, high] = std::mem::take(sums);
            let [low, middle, high] = [to_floats(low), to_floats(middle), to_floats(high)];
            for half in 0..2 {
                total[half] += join([low[half], middle[half], high[half]]);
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
    let [a, b, c, d] = rows;
    let (a, b, c, d) = (&a[..sums.len()], &b[..sums.len()], &c[..sums.len()], &d[..sums.len()]);
    let (upcoming, mut touched) = (&upcoming[..sums.len()], 0);
    for index in 0..sums.len() {
        touched |= upcoming[index][0];
        let [a, b, c, d]: [u8x16; 4] = cast([a[index], b[index], c[index], d[index]]);
        let [first, second, third, fourth] = &mut sums[index];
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
