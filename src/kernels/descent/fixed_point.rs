//! Products of bytes and `f64`s, without converting a single byte to a float.
//!
//! Each `f64` is cut into 16-bit limbs on a shared scale, and SIMD multiplies and adds eight 16-bit
//! pairs in one instruction. The sums are exact, so the only error is the cut. With three limbs it
//! is 2⁻⁴⁷ of the largest value, about what `f64` itself loses over a sum as long as a photo.

use bytemuck::cast;
use wide::{f64x2, i16x8, i32x4, i64x2, u8x16};

use super::{largest_magnitude, tail, widen};
use crate::dataset::PIXEL_MAX;

const MOST_LIMBS: usize = 3;
const LIMB_BASE: f64 = 65536.0;
/// The largest top limb that cannot round up out of an `i16`.
const LARGEST_LIMB: f64 = 32766.0;
/// An `i32` lane holds this many sums of two byte × limb products: 2³¹ / (2 · 255 · 2¹⁵).
const EXACT_STEPS: usize = 128;
/// Groups of 16 columns whose products a score's sum holds. Each adds to it twice.
const STRIP: usize = EXACT_STEPS / 2;
/// Photos that are scored together, and that are added up together.
const SCORED: usize = 2;
const ADDED: usize = 4;

/// How some values are cut.
pub struct Precision {
    pub limbs: usize,
    /// What one step of the lowest limb is worth.
    pub unit: f64,
}

impl Precision {
    /// Rounds `values` to as few limbs as move none by more than `tolerance`, or else to the most.
    pub fn round(values: &mut [f64], tolerance: f64) -> Self {
        let (mut limbs, mut unit) = (1, largest_magnitude(values) / LARGEST_LIMB);
        while limbs < MOST_LIMBS && unit / 2.0 > tolerance {
            (limbs, unit) = (limbs + 1, unit / LIMB_BASE);
        }
        let unit = unit.max(f64::MIN_POSITIVE);
        values.iter_mut().for_each(|value| *value = (*value / unit).round_ties_even() * unit);
        Self { limbs, unit }
    }
}

fn cut<const LIMBS: usize>(value: f64, unit: f64) -> [i16; LIMBS] {
    let mut rest = (value / unit).round_ties_even() as i64;
    [(); LIMBS].map(|()| {
        let limb = rest as i16;
        rest = (rest - i64::from(limb)) >> 16;
        limb
    })
}

#[inline(always)]
fn join<const LIMBS: usize>(limbs: [f64x2; LIMBS]) -> f64x2 {
    limbs.iter().rfold(f64x2::ZERO, |higher, &limb| higher * LIMB_BASE + limb)
}

#[inline(always)]
fn to_floats(sums: i32x4) -> [f64x2; 2] {
    let pairs: i64x2 = cast(sums);
    [f64x2::from_i32x4_lower2(sums), f64x2::from_i32x4_lower2(cast(pairs.interleave_high(pairs)))]
}

/// For 16 columns: the limbs of the first eight weights, and of the second eight.
type WeightLimbs<const LIMBS: usize> = [[i16x8; LIMBS]; 2];

/// Computes wᵀx for photos.
pub struct Scorer<const LIMBS: usize> {
    limbs: Vec<WeightLimbs<LIMBS>>,
    unit: f64,
}

impl<const LIMBS: usize> Scorer<LIMBS> {
    pub fn new(w: &[f64], unit: f64) -> Self {
        let mut limbs = vec![[[i16x8::ZERO; LIMBS]; 2]; w.len() / 16 + 1];
        for (limbs, weights) in limbs.as_flattened_mut().iter_mut().zip(w.chunks(8)) {
            for (lane, &weight) in weights.iter().enumerate() {
                for (vector, limb) in limbs.iter_mut().zip(cut::<LIMBS>(weight, unit)) {
                    vector.as_mut_array()[lane] = limb;
                }
            }
        }
        Self { limbs, unit }
    }

    #[inline(never)]
    pub fn score(&self, rows: [&[u8]; SCORED]) -> [f64; SCORED] {
        let (whole, last) = self.limbs.split_at(self.limbs.len() - 1);
        let mut totals = [[f64x2::ZERO; LIMBS]; SCORED];
        for (strip, limbs) in whole.chunks(STRIP).enumerate() {
            score_strip(rows.map(|row| &row.as_chunks().0[strip * STRIP..]), limbs, &mut totals);
        }
        score_strip(
            rows.map(|row| [tail(row)]).each_ref().map(|tail| &tail[..]),
            last,
            &mut totals,
        );
        totals.map(|totals| join(totals).reduce_add() * self.unit / PIXEL_MAX)
    }
}

#[inline(never)]
fn score_strip<const LIMBS: usize>(
    rows: [&[[u8; 16]]; SCORED],
    limbs: &[WeightLimbs<LIMBS>],
    totals: &mut [[f64x2; LIMBS]; SCORED],
) {
    let rows: [_; SCORED] = std::array::from_fn(|row| &rows[row][..limbs.len()]);
    let mut sums = [[i32x4::ZERO; LIMBS]; SCORED];
    for index in 0..limbs.len() {
        let [low, high] = &limbs[index];
        for row in 0..SCORED {
            let [first, second] = widen(rows[row][index].into());
            for limb in 0..LIMBS {
                sums[row][limb] += first.dot(low[limb]) + second.dot(high[limb]);
            }
        }
    }
    for (total, sum) in totals.as_flattened_mut().iter_mut().zip(sums.as_flattened()) {
        let [first, second] = to_floats(*sum);
        *total += first + second;
    }
}

/// For 16 columns: the limbs' sums for each four.
type ColumnSums<const LIMBS: usize> = [[i32x4; LIMBS]; 4];

/// Adds up weight·x over photos.
pub struct WeightedSum<const LIMBS: usize> {
    recent: Vec<ColumnSums<LIMBS>>,
    recent_steps: usize,
    /// Four columns each, as in `recent`.
    total: Vec<[f64x2; 2]>,
    width: usize,
    unit: f64,
}

impl<const LIMBS: usize> WeightedSum<LIMBS> {
    pub fn new(width: usize, unit: f64) -> Self {
        let recent = vec![[[i32x4::ZERO; LIMBS]; 4]; width / 16 + 1];
        let total = vec![[f64x2::ZERO; 2]; 4 * recent.len()];
        Self { recent, recent_steps: 0, total, width, unit }
    }

    #[inline(never)]
    pub fn add(&mut self, rows: [&[u8]; ADDED], weights: [f64; ADDED]) {
        if self.recent_steps == EXACT_STEPS {
            self.flush();
        }
        self.recent_steps += ADDED / 2;
        let limbs = weights.map(|weight| cut::<LIMBS>(weight, self.unit));
        let paired = std::array::from_fn(|pair| {
            std::array::from_fn(|limb| {
                cast([[limbs[2 * pair][limb], limbs[2 * pair + 1][limb]]; 4])
            })
        });
        let (whole, last) = self.recent.split_at_mut(self.width / 16);
        add_rows(rows.map(|row| row.as_chunks().0), &paired, whole);
        add_rows(rows.map(|row| [tail(row)]).each_ref().map(|tail| &tail[..]), &paired, last);
    }

    pub fn finish_onto(mut self, out: &mut [f64]) {
        self.flush();
        for (out, total) in out.iter_mut().zip(bytemuck::cast_slice::<_, f64>(&self.total)) {
            *out += total * (self.unit / PIXEL_MAX);
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        for (total, sums) in self.total.iter_mut().zip(self.recent.as_flattened_mut()) {
            let mut halves = [[f64x2::ZERO; LIMBS]; 2];
            for limb in 0..LIMBS {
                [halves[0][limb], halves[1][limb]] = to_floats(std::mem::take(&mut sums[limb]));
            }
            for half in 0..2 {
                total[half] += join(halves[half]);
            }
        }
        self.recent_steps = 0;
    }
}

/// Interleaving two rows puts a column's two bytes side by side, where one `dot` weighs both.
#[inline(never)]
fn add_rows<const LIMBS: usize>(
    rows: [&[[u8; 16]]; ADDED],
    limbs: &[[i16x8; LIMBS]; ADDED / 2],
    sums: &mut [ColumnSums<LIMBS>],
) {
    let rows: [_; ADDED] = std::array::from_fn(|row| &rows[row][..sums.len()]);
    for index in 0..sums.len() {
        let [a, b, c, d]: [u8x16; ADDED] = std::array::from_fn(|row| rows[row][index].into());
        let [first, second, third, fourth] = &mut sums[index];
        add_pairs(a.interleave_low(b), c.interleave_low(d), limbs, [first, second]);
        add_pairs(a.interleave_high(b), c.interleave_high(d), limbs, [third, fourth]);
    }
}

#[inline(always)]
fn add_pairs<const LIMBS: usize>(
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
