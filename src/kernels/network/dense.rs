//! A dense layer, x·W + b, multiplied in integers.
//!
//! The weights are integers with one scale for each output. Each row of inputs is rounded to a
//! scale of its own, multiplied exactly, and scaled back to floats.

use ndarray::{Array2, ArrayView2, Axis, s};

use super::activation::Activation;
use super::quantise::{LARGEST_SUM, Scale, Signs};
use crate::kernels::integer::{Bits, Buffers, IntegerMatrix, LARGEST_7_BIT_WEIGHT, ROW_ALIGNMENT};
use crate::kernels::widest::with_widest_vectors;

/// Rows that are taken at a time, so that they stay in the cache. Every tile's height divides it.
pub(super) const BLOCK: usize = 24;

pub struct Dense {
    weights: IntegerMatrix,
    bits: Bits,
    pub(super) signs: Signs,
    inputs: usize,
    /// What one integer step of each output's weights is worth.
    scales: Vec<f32>,
    /// The sum of each output's integer weights.
    totals: Vec<f32>,
    /// What each output's 16-bit sum lacks where 0 is not the integer 0. Sums wrap around, so only
    /// the corrected one has to fit 32 bits.
    offsets: Vec<i32>,
    bias: Vec<f32>,
    /// The greatest length of a row of 16-bit inputs at which no sum can overflow.
    pub(super) longest_row: f32,
}

impl Dense {
    /// `weights` is (output, input). If they all fit 7 bits, the inputs are rounded to 8, and
    /// otherwise to 16.
    pub fn new(weights: ArrayView2<i16>, scales: &[f32], bias: &[f32]) -> Self {
        let is_small = weights.fold(0, |top, it| it.unsigned_abs().max(top))
            <= LARGEST_7_BIT_WEIGHT.unsigned_abs();
        let bits = if is_small { Bits::Eight } else { Bits::Sixteen };
        Self::with_bits(weights, scales, bias, bits, Signs::Any)
    }

    /// Rounds `weights`, which is (output, input), to 16 bits. There is no bias.
    pub fn from_floats(weights: ArrayView2<f32>) -> Self {
        let (mut integers, mut scales) = (Array2::zeros(weights.dim()), Vec::new());
        // A band of a transposed matrix is gathered while its cache lines are at hand.
        let bands =
            weights.axis_chunks_iter(Axis(0), 16).zip(integers.axis_chunks_iter_mut(Axis(0), 16));
        for (band, mut integers) in bands {
            let mut rows = Array2::zeros(band.dim());
            rows.assign(&band);
            for (row, integers) in rows.rows().into_iter().zip(integers.rows_mut()) {
                let row = row.to_slice().expect("a new array has no gaps");
                let scale = Scale::for_16_bits(row, LARGEST_SUM.sqrt(), Signs::Any);
                scale.quantise(row, integers.into_slice().expect("a new array has no gaps"));
                scales.push(scale.step);
            }
        }
        Self::with_bits(
            integers.view(),
            &scales,
            &vec![0.0; scales.len()],
            Bits::Sixteen,
            Signs::Any,
        )
    }

    pub(super) fn with_bits(
        weights: ArrayView2<i16>,
        scales: &[f32],
        bias: &[f32],
        bits: Bits,
        signs: Signs,
    ) -> Self {
        let (outputs, inputs) = weights.dim();
        assert!(scales.len() == outputs && bias.len() == outputs);
        let depth = inputs.next_multiple_of(ROW_ALIGNMENT);
        let mut padded = Array2::zeros((outputs, depth));
        padded.slice_mut(s![.., ..inputs]).assign(&weights);
        let padded = padded.into_raw_vec_and_offset().0;
        let rows = || padded.chunks_exact(depth);
        let total = |row: &[i16]| row.iter().map(|&it| i32::from(it)).sum::<i32>();
        let squared =
            |row: &[i16]| row.iter().map(|&it| u64::from(i32::from(it).pow(2) as u32)).sum::<u64>();
        let longest_weights = (rows().map(squared).fold(1, u64::max) as f32).sqrt();
        Self {
            weights: IntegerMatrix::new(&padded, depth, bits),
            bits,
            signs,
            inputs,
            scales: scales.into(),
            totals: rows().map(|row| total(row) as f32).collect(),
            offsets: rows().map(|row| total(row).wrapping_mul(-i32::from(signs.zero()))).collect(),
            bias: bias.into(),
            longest_row: LARGEST_SUM / longest_weights,
        }
    }

    pub fn inputs(&self) -> usize {
        self.inputs
    }

    pub fn outputs(&self) -> usize {
        self.bias.len()
    }

    /// Integers in a padded row of inputs.
    pub(super) fn depth(&self) -> usize {
        self.inputs.next_multiple_of(ROW_ALIGNMENT)
    }

    /// From (row, input) to (row, output).
    pub fn apply(&self, rows: &[f32], activation: Activation) -> Vec<f32> {
        let mut out = vec![0.0; rows.len() / self.inputs * self.outputs()];
        let (mut integers, mut buffers) = (vec![0; BLOCK * self.depth()], Buffers::default());
        let mut scales = [Scale::default(); BLOCK];
        let refined = usize::from(self.bits == Bits::Eight && !rows.is_empty());
        let (first, rest) = rows.split_at(refined * self.inputs);
        let (first_out, rest_out) = out.split_at_mut(refined * self.outputs());
        let blocks =
            rest.chunks(BLOCK * self.inputs).zip(rest_out.chunks_mut(BLOCK * self.outputs()));
        for (rows, out) in blocks {
            let integers = &mut integers[..rows.len() / self.inputs * self.depth()];
            self.quantise(rows, integers, &mut scales);
            self.apply_to_block(integers, &scales, activation, &mut buffers, out);
        }
        // Last, because so little work would only wait for the weights to come into the cache.
        if refined > 0 {
            self.apply_in_two_digits(first, activation, &mut buffers, first_out);
        }
        out
    }

    /// Multiplies a row in 8 bits, and then what that rounding left over.
    ///
    /// A transformer's first row is its class token. The patches' rounding errors average out, but
    /// its own go straight into the features, where they would be most of the error.
    fn apply_in_two_digits(
        &self,
        row: &[f32],
        activation: Activation,
        buffers: &mut Buffers,
        out: &mut [f32],
    ) {
        let (mut integers, mut scales) = (vec![0; 2 * self.depth()], [Scale::default(); BLOCK]);
        let mut left = row.to_vec();
        for (digit, scale) in integers.chunks_exact_mut(self.depth()).zip(&mut scales) {
            *scale = Scale::for_8_bits(&left);
            scale.quantise(&left, digit);
            for (left, &integer) in left.iter_mut().zip(&*digit) {
                *left -= f32::from(integer) * scale.step + scale.centre;
            }
        }
        let mut both = vec![0.0; 2 * self.outputs()];
        self.apply_to_block(&integers, &scales, Activation::None, buffers, &mut both);
        let (coarse, fine) = both.split_at(self.outputs());
        for ((out, bias), (coarse, fine)) in
            out.iter_mut().zip(&self.bias).zip(coarse.iter().zip(fine))
        {
            *out = coarse + (fine - bias);
        }
        activation.apply(out);
    }

    fn quantise(&self, rows: &[f32], integers: &mut [i16], scales: &mut [Scale; BLOCK]) {
        with_widest_vectors(
            #[inline(always)]
            || {
                // In two passes, one row's rounding need not wait for its own square root.
                for (scale, row) in scales.iter_mut().zip(rows.chunks_exact(self.inputs)) {
                    *scale = match self.bits {
                        Bits::Eight => Scale::for_8_bits(row),
                        Bits::Sixteen => Scale::for_16_bits(row, self.longest_row, self.signs),
                    };
                }
                let rows = rows.chunks_exact(self.inputs).zip(integers.chunks_mut(self.depth()));
                for (scale, (row, integers)) in scales.iter().zip(rows) {
                    scale.quantise(row, integers);
                }
            },
        );
    }

    /// Multiplies at most [`BLOCK`] padded rows of inputs that are integers already.
    pub(super) fn apply_to_block(
        &self,
        integers: &[i16],
        scales: &[Scale; BLOCK],
        activation: Activation,
        buffers: &mut Buffers,
        out: &mut [f32],
    ) {
        let sums = self.weights.multiply(integers, buffers);
        let rows = sums.chunks_exact(self.weights.padded_outputs()).zip(scales);
        with_widest_vectors(
            #[inline(always)]
            || {
                for (out, (sums, &scale)) in out.chunks_exact_mut(self.outputs()).zip(rows) {
                    self.scale_back(sums, scale, out);
                }
                activation.apply(out);
            },
        );
    }

    #[inline(always)]
    fn scale_back(&self, sums: &[i32], Scale { step, centre }: Scale, out: &mut [f32]) {
        let outputs = out.iter_mut().zip(sums).zip(self.scales.iter().zip(&self.bias));
        if self.bits == Bits::Sixteen {
            for (((out, &sum), (scale, bias)), &offset) in outputs.zip(&self.offsets) {
                *out = sum.wrapping_add(offset) as f32 * step * scale + bias;
            }
        } else {
            // Σ (integer × step + centre) × weight
            for (((out, &sum), (scale, bias)), total) in outputs.zip(&self.totals) {
                *out = (sum as f32 * step + centre * total) * scale + bias;
            }
        }
    }
}
