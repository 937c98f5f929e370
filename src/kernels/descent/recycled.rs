//! Products of one matrix with a slowly changing vector, most of them without reading the matrix.
//!
//! A descent moves smoothly, so its next α is very nearly a combination of its last few. Then Kα is
//! the same combination of their products. What the combination misses is measured at every step,
//! and is multiplied in full unless it is as small as rounding.

use wide::f64x8;

use super::{LANES, Symmetric, dot};

/// More vectors would spare more products, but take longer to combine than that saves.
const MAX_VECTORS: usize = 16;
/// Below this size a full product is as quick.
const MIN_SIZE: usize = 128;
/// The share of a vector's length that may be left out: 2⁻⁴³.
const NEGLIGIBLE: f64 = 1.0 / (1u64 << 43) as f64;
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
        self.project();
        if self.squared_remainder() <= NEGLIGIBLE * NEGLIGIBLE * dot(vector, vector) {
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

    /// Takes each basis vector's share out of the remainder.
    #[inline(never)]
    fn project(&mut self) {
        let mut shares = [0.0; MAX_VECTORS];
        for (share, unit) in shares.iter_mut().zip(&self.basis) {
            *share = dot(&self.remainder[..unit.len() / 2], unit);
        }
        // Twice a padded size is a whole number of lanes.
        let remainder = self.remainder.as_chunks_mut::<LANES>().0;
        for (units, shares) in self.basis.chunks(4).zip(shares.as_chunks::<4>().0) {
            // A short group repeats its last vector, with a share of zero.
            let units = [0, 1, 2, 3].map(|at| {
                &units[at.min(units.len() - 1)].as_chunks::<LANES>().0[..remainder.len()]
            });
            for (at, values) in remainder.iter_mut().enumerate() {
                let part = |unit: usize| f64x8::from(units[unit][at]) * shares[unit];
                let parts = (part(0) + part(1)) + (part(2) + part(3));
                *values = (f64x8::from(*values) - parts).to_array();
            }
        }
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
