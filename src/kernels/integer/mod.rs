//! Exact products of integer matrices.
//!
//! This is the only code that differs from processor to processor, and integer sums do not depend
//! on their order. So every browser and every native build gets the same sums.

mod instructions;
mod tile;
#[cfg(target_arch = "x86_64")]
mod x86;

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use instructions::{Instructions, Word};
pub use tile::Product;
use wide::i32x16;

use super::widest::with_widest_vectors;

/// Rows of inputs and of weights are padded with zeros to a multiple of this many values.
pub const ROW_ALIGNMENT: usize = 4;
/// The largest weight that can be multiplied in bytes.
pub const LARGEST_7_BIT_WEIGHT: i16 = 63;
/// The byte instructions take unsigned weights, so those are stored with this added.
const WEIGHT_OFFSET: i16 = 64;

/// The range of the two factors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bits {
    /// Inputs within ±127 and weights within ±63, which most processors multiply twice as fast.
    Eight,
    /// Both within ±32,767.
    Sixteen,
}

/// A right-hand factor, laid out for this processor.
pub struct IntegerMatrix {
    instructions: Instructions,
    /// (panel, step, output), in whole cache lines so that no vector straddles two.
    words: Vec<i32x16>,
    depth: usize,
    outputs: usize,
}

impl IntegerMatrix {
    /// `weights` is (output, depth), and `depth` is a multiple of [`ROW_ALIGNMENT`].
    pub fn new(weights: &[i16], depth: usize, bits: Bits) -> Self {
        Self::for_instructions(weights, depth, fastest_for(bits))
    }

    /// The same in 16 bits from (depth, output), which is nearly how the panels lie already.
    pub fn from_transposed(weights: &[i16], outputs: usize) -> Self {
        let mut matrix = Self::zeros(weights.len() / outputs, outputs, fastest_for(Bits::Sixteen));
        let (steps, panel) = (matrix.depth / 2, matrix.instructions.panel);
        let words = cast_slice_mut::<_, [i16; 2]>(&mut matrix.words);
        for (step, rows) in weights.chunks_exact(2 * outputs).enumerate() {
            let (upper, lower) = rows.split_at(outputs);
            for (index, (upper, lower)) in upper.chunks(panel).zip(lower.chunks(panel)).enumerate()
            {
                let packed = &mut words[(index * steps + step) * panel..];
                for (word, (&upper, &lower)) in packed.iter_mut().zip(upper.iter().zip(lower)) {
                    *word = [upper, lower];
                }
            }
        }
        matrix
    }

    fn zeros(depth: usize, outputs: usize, instructions: Instructions) -> Self {
        assert!(depth.is_multiple_of(ROW_ALIGNMENT));
        let outputs = outputs.next_multiple_of(instructions.panel);
        let lines = (outputs * depth / instructions.word as usize).div_ceil(16);
        Self { instructions, words: vec![i32x16::zeroed(); lines], depth, outputs }
    }

    fn for_instructions(weights: &[i16], depth: usize, instructions: Instructions) -> Self {
        assert!(weights.len().is_multiple_of(depth));
        let Instructions { word, panel, .. } = instructions;
        let mut matrix = Self::zeros(depth, weights.len() / depth, instructions);
        let steps = depth / word as usize;
        let panels = cast_slice_mut::<_, i32>(&mut matrix.words).chunks_exact_mut(steps * panel);
        for (packed, rows) in panels.zip(weights.chunks(depth * panel)) {
            for (output, row) in rows.chunks_exact(depth).enumerate() {
                match word {
                    Word::Pair => {
                        for (words, &pair) in
                            packed.chunks_exact_mut(panel).zip(row.as_chunks::<2>().0)
                        {
                            words[output] = bytemuck::cast(pair);
                        }
                    }
                    Word::Quad => {
                        for (step, quad) in row.as_chunks::<4>().0.iter().enumerate() {
                            let byte = |at: usize| (quad[at] + WEIGHT_OFFSET) as u8;
                            packed[step * panel + output] =
                                i32::from_ne_bytes([byte(0), byte(1), byte(2), byte(3)]);
                        }
                    }
                }
            }
        }
        matrix
    }

    /// Sums in each row of a product: one for each output, then some padding.
    pub fn padded_outputs(&self) -> usize {
        self.outputs
    }

    /// inputs · weightsᵀ, as (row, padded output). Each sum must fit an `i32`.
    pub fn multiply<'a>(&self, inputs: &[i16], buffers: &'a mut Buffers) -> &'a [i32] {
        let Instructions { word, compute, .. } = self.instructions;
        let (rows, steps, outputs) =
            (inputs.len() / self.depth, self.depth / word as usize, self.outputs);
        let Buffers { words, starts, sums } = buffers;
        words.resize(rows * steps, 0);
        starts.clear();
        starts.resize(rows, 0);
        sums.resize((rows * outputs).div_ceil(16), i32x16::zeroed());
        let inputs = match (word, bytemuck::try_cast_slice(inputs)) {
            (Word::Pair, Ok(pairs)) => pairs,
            (Word::Pair, Err(_)) => {
                cast_slice_mut(words).copy_from_slice(inputs);
                &words[..]
            }
            (Word::Quad, _) => {
                narrow(inputs, self.depth, cast_slice_mut(words), starts);
                &words[..]
            }
        };
        let product = Product {
            inputs: inputs.as_ptr(),
            starts: starts.as_ptr(),
            weights: self.words.as_ptr().cast(),
            sums: sums.as_mut_ptr().cast(),
            rows,
            steps,
            outputs,
        };
        // SAFETY: the arrays have just been given these shapes, and the instructions are available.
        unsafe { compute(&product) };
        &cast_slice(sums)[..rows * outputs]
    }
}

fn fastest_for(bits: Bits) -> Instructions {
    let suits = |it: &Instructions| bits == Bits::Eight || it.word == Word::Pair;
    Instructions::available().find(suits).expect("the last one suits all")
}

/// Room for a product, to be used again for the next.
#[derive(Default)]
pub struct Buffers {
    words: Vec<i32>,
    starts: Vec<i32>,
    sums: Vec<i32x16>,
}

/// Turns inputs into bytes, and starts each row's sums so as to cancel [`WEIGHT_OFFSET`].
fn narrow(inputs: &[i16], depth: usize, bytes: &mut [i8], starts: &mut [i32]) {
    with_widest_vectors(
        #[inline(always)]
        || {
            for (byte, &input) in bytes.iter_mut().zip(inputs) {
                *byte = input as i8;
            }
            for (start, row) in starts.iter_mut().zip(inputs.chunks_exact(depth)) {
                let mut sum = 0;
                for &input in row {
                    sum += i32::from(input);
                }
                *start = -i32::from(WEIGHT_OFFSET) * sum;
            }
        },
    );
}

#[cfg(test)]
mod tests;
