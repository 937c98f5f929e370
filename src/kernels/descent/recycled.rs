//! Products of one matrix with a slowly changing vector, most of them without reading the matrix.
//!
//! A descent moves smoothly, so its next vector is very nearly a combination of its last few. Then
//! the product is the same combination of theirs. What the combination misses is measured at every
//! step. It is left out if it is as small as rounding, and otherwise needs only a few digits.

use std::fmt::Debug;

use wide::f64x4;

use super::dot;

/// More vectors spare more products, but take longer to combine. So a basis has one for every so
/// many of the matrix's rows or columns, within these limits.
const SIDE_PER_VECTOR: usize = 32;
const VECTORS: (usize, usize) = (16, 64);
/// With fewer rows or columns than this, a full product is as quick.
const SHORTEST_SIDE: usize = 128;
/// The share of a vector's length that may be left out: 2⁻⁴¹.
const NEGLIGIBLE: f64 = 1.0 / (1u64 << 41) as f64;
/// Where a whole basis has helped nothing, this many products go by before the next try.
const REST: usize = 64;
/// A basis helps once it leaves less than this share of a vector's length: 2⁻²⁶.
const HELPFUL: f64 = 1.0 / (1u64 << 26) as f64;

pub trait Matrix: Debug + Send + Sync {
    /// Rows and columns.
    fn shape(&self) -> [usize; 2];

    /// out += matrix · vector, after rounding each of the vector's values by at most `tolerance`
    /// where that saves time. Either may be longer than the shape asks.
    fn multiply_onto(&self, vector: &mut [f64], tolerance: f64, out: &mut [f64]);
}

#[derive(Debug)]
pub struct RecycledProducts {
    matrix: Box<dyn Matrix>,
    /// Orthonormal vectors that span the recent ones, each followed by its product.
    basis: Vec<Vec<f64>>,
    most_vectors: usize,
    /// What the basis leaves of the vector, followed by minus the product of the rest.
    remainder: Vec<f64>,
    /// Where the product starts in those. Both parts are padded to a multiple of four.
    split: usize,
    has_helped: bool,
    resting: usize,
}

impl RecycledProducts {
    pub fn new(matrix: impl Matrix + 'static) -> Self {
        let [rows, columns] = matrix.shape().map(|side| side.next_multiple_of(4));
        let side = rows.min(columns);
        let most_vectors = (side / SIDE_PER_VECTOR).clamp(VECTORS.0, VECTORS.1);
        Self {
            matrix: Box::new(matrix),
            basis: Vec::new(),
            most_vectors: if side < SHORTEST_SIDE { 0 } else { most_vectors },
            remainder: vec![0.0; columns + rows],
            split: columns,
            has_helped: false,
            resting: 0,
        }
    }

    /// After this, the same vectors give the very same products as they would when new.
    pub fn forget(&mut self) {
        (self.basis, self.has_helped, self.resting) = Default::default();
    }

    /// out += matrix · vector
    #[inline(never)]
    pub fn multiply_onto(&mut self, vector: &[f64], out: &mut [f64]) {
        self.remainder[..vector.len()].copy_from_slice(vector);
        self.remainder[vector.len()..].fill(0.0);
        if self.most_vectors == 0 || self.resting > 0 {
            self.resting = self.resting.saturating_sub(1);
            return self.matrix.multiply_onto(&mut self.remainder[..self.split], 0.0, out);
        }
        let (spanned, left) = (self.project(), self.squared_remainder());
        let is_needed = left > NEGLIGIBLE * NEGLIGIBLE * spanned;
        if is_needed && self.basis.len() == self.most_vectors {
            let resting = if self.has_helped { 0 } else { REST };
            self.forget();
            self.resting = resting;
            return self.multiply_onto(vector, out);
        }
        self.has_helped |= left < HELPFUL * HELPFUL * spanned;
        out.iter_mut().zip(&self.remainder[self.split..]).for_each(|(out, minus)| *out -= minus);
        if is_needed {
            self.extend(NEGLIGIBLE * ((spanned + left) / vector.len() as f64).sqrt(), out);
        }
    }

    fn squared_remainder(&self) -> f64 {
        let remainder = &self.remainder[..self.split];
        dot(remainder, remainder)
    }

    /// Takes each basis vector's share out of the remainder, and gives the sum of their squares.
    fn project(&mut self) -> f64 {
        let (remainder, split) = (&mut self.remainder, self.split);
        let (fours, rest) = self.basis.as_chunks::<4>();
        let (twos, ones) = rest.as_chunks::<2>();
        let (ones, _) = ones.as_chunks::<1>();
        fours.iter().map(|units| take_out(units, remainder, split)).sum::<f64>()
            + twos.iter().map(|units| take_out(units, remainder, split)).sum::<f64>()
            + ones.iter().map(|units| take_out(units, remainder, split)).sum::<f64>()
    }

    /// Adds the remainder's product to `out`, and keeps the two as a new basis vector.
    #[inline(never)]
    fn extend(&mut self, tolerance: f64, out: &mut [f64]) {
        let (vector, product) = self.remainder.split_at_mut(self.split);
        product.fill(0.0);
        self.matrix.multiply_onto(vector, tolerance, product);
        out.iter_mut().zip(product).for_each(|(out, product)| *out += *product);
        // Rounding has turned the remainder a little towards the basis.
        self.project();
        let scale = 1.0 / self.squared_remainder().sqrt().max(f64::MIN_POSITIVE);
        self.basis.push(self.remainder.iter().map(|value| value * scale).collect());
    }
}

/// Several vectors at a time, so that the remainder is read once for all of them.
#[inline(never)]
fn take_out<const COUNT: usize>(
    units: &[Vec<f64>; COUNT],
    remainder: &mut [f64],
    split: usize,
) -> f64 {
    let remainder = remainder.as_chunks_mut::<4>().0;
    let units = units.each_ref().map(|unit| &unit.as_chunks::<4>().0[..remainder.len()]);
    let mut shares = [f64x4::ZERO; COUNT];
    for at in 0..remainder.len().min(split / 4) {
        for unit in 0..COUNT {
            shares[unit] += f64x4::from(units[unit][at]) * f64x4::from(remainder[at]);
        }
    }
    let mut squares = 0.0;
    for share in &mut shares {
        let sum = share.reduce_add();
        squares += sum * sum;
        *share = f64x4::splat(sum);
    }
    for at in 0..remainder.len() {
        let mut values = f64x4::from(remainder[at]);
        for unit in 0..COUNT {
            values -= f64x4::from(units[unit][at]) * shares[unit];
        }
        remainder[at] = values.to_array();
    }
    squares
}
