//! Products of one matrix with a slowly changing vector, most of them without reading the matrix.
//!
//! A descent moves smoothly, so its next α is very nearly a combination of its last few. Then Kα is
//! the same combination of their products. What the combination misses is measured at every step,
//! and is multiplied in full unless it is as small as rounding.

use wide::f64x4;

use super::{Symmetric, dot};

/// More vectors would spare more products, but take longer to combine than that saves.
const MAX_VECTORS: usize = 16;
/// Below this size a full product is as quick.
const MIN_SIZE: usize = 128;
/// The share of a vector's length that may be left out: 2⁻⁴¹.
const NEGLIGIBLE: f64 = 1.0 / (1u64 << 41) as f64;
/// Where a whole basis has spared nothing, this many products go by before the next try.
const REST: usize = 64;

#[derive(Debug)]
pub struct RecycledProducts {
    matrix: Symmetric,
    /// Orthonormal vectors that span the recent ones, each followed by its product.
    basis: Vec<Vec<f64>>,
    /// What the basis leaves of the vector, followed by minus the product of the rest.
    remainder: Vec<f64>,
    has_spared: bool,
    resting: usize,
}

impl RecycledProducts {
    pub fn new(matrix: Symmetric) -> Self {
        let remainder = vec![0.0; 2 * matrix.padded_size()];
        Self { matrix, basis: Vec::new(), remainder, has_spared: false, resting: 0 }
    }

    pub fn padded_size(&self) -> usize {
        self.matrix.padded_size()
    }

    /// After this, the same vectors give the very same products as they would when new.
    pub fn forget(&mut self) {
        (self.basis, self.has_spared, self.resting) = Default::default();
    }

    /// out += matrix · vector
    #[inline(never)]
    pub fn multiply_onto(&mut self, vector: &[f64], out: &mut [f64]) {
        let size = vector.len();
        if size < MIN_SIZE || self.resting > 0 {
            self.resting = self.resting.saturating_sub(1);
            return self.matrix.multiply_onto(vector, out);
        }
        self.remainder[..size].copy_from_slice(vector);
        self.remainder[size..].fill(0.0);
        let spanned = self.project();
        if self.squared_remainder() <= NEGLIGIBLE * NEGLIGIBLE * spanned {
            self.has_spared = true;
        } else if self.basis.len() < MAX_VECTORS {
            self.extend();
        } else {
            let resting = if self.has_spared { 0 } else { REST };
            self.forget();
            self.resting = resting;
            return self.multiply_onto(vector, out);
        }
        out.iter_mut().zip(&self.remainder[size..]).for_each(|(out, minus)| *out -= minus);
    }

    fn squared_remainder(&self) -> f64 {
        let remainder = &self.remainder[..self.padded_size()];
        dot(remainder, remainder)
    }

    /// Takes each basis vector's share out of the remainder, and gives the sum of their squares.
    fn project(&mut self) -> f64 {
        let remainder = &mut self.remainder;
        let (fours, rest) = self.basis.as_chunks::<4>();
        let (twos, ones) = rest.as_chunks::<2>();
        fours.iter().map(|units| take_out(units, remainder)).sum::<f64>()
            + twos.iter().map(|units| take_out(units, remainder)).sum::<f64>()
            + ones.as_chunks::<1>().0.iter().map(|units| take_out(units, remainder)).sum::<f64>()
    }

    /// Multiplies the remainder in full, and keeps it as a new basis vector.
    #[inline(never)]
    fn extend(&mut self) {
        // The remainder is tiny beside the vector, so the first pass's rounding still shows in it.
        self.project();
        let (size, length) = (self.padded_size(), self.squared_remainder().sqrt());
        let scale = 1.0 / length.max(f64::MIN_POSITIVE);
        let mut unit: Vec<f64> = self.remainder[..size].iter().map(|value| value * scale).collect();
        unit.resize(2 * size, 0.0);
        let (vector, product) = unit.split_at_mut(size);
        self.matrix.multiply_onto(vector, product);
        self.remainder[size..].iter_mut().zip(product).for_each(|(minus, p)| *minus -= *p / scale);
        self.basis.push(unit);
    }
}

/// Several vectors at a time, so that the remainder is read once for all of them.
#[inline(never)]
fn take_out<const COUNT: usize>(units: &[Vec<f64>; COUNT], remainder: &mut [f64]) -> f64 {
    // A padded size is a multiple of four.
    let remainder = remainder.as_chunks_mut::<4>().0;
    let units = units.each_ref().map(|unit| &unit.as_chunks::<4>().0[..remainder.len()]);
    let mut shares = [f64x4::ZERO; COUNT];
    for at in 0..remainder.len() / 2 {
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
