//! The two ways to hold the weights. Both have the same optimum.

use std::cell::OnceCell;

use ndarray::{Array2, Axis, concatenate, s};

use super::preconditioner::Preconditioner;
use crate::kernels::linear::{Packed, Rounded, gram, product};

/// Up to this many examples, the Gram form is the quicker one.
const MOST_IN_GRAM_FORM: usize = 1_200;

/// Some of the features of every example, with what was worked out from them for earlier fits.
pub struct Block {
    /// One example in each row.
    pub rows: Array2<f32>,
    gram: OnceCell<Array2<f32>>,
    /// The rows and their transpose, in fixed point.
    quantised: OnceCell<[Rounded; 2]>,
}

impl Block {
    pub fn new(rows: Array2<f32>) -> Self {
        Self { rows, gram: OnceCell::new(), quantised: OnceCell::new() }
    }

    /// The dot products among the chosen rows.
    pub fn gram_of(&self, chosen: &[usize]) -> Array2<f32> {
        if self.rows.nrows() > MOST_IN_GRAM_FORM {
            return gram(self.rows.select(Axis(0), chosen).view());
        }
        let all = self.gram();
        Array2::from_shape_fn([chosen.len(); 2], |(i, j)| all[[chosen[i], chosen[j]]])
    }

    fn gram(&self) -> &Array2<f32> {
        self.gram.get_or_init(|| gram(self.rows.view()))
    }

    fn quantised(&self, operand: Operand) -> Option<&[Rounded; 2]> {
        let quantise = || [self.rows.view(), self.rows.t()].map(Rounded::new);
        matches!(operand, Operand::Change).then(|| self.quantised.get_or_init(quantise))
    }
}

/// What is being multiplied. A change's rounding errors shrink with it, so they do not keep the
/// descent from the optimum.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Value,
    Change,
}

enum Factors {
    /// The coefficients are the weights W.
    Direct(Preconditioner),
    /// The features' Gram matrix K = X·Xᵀ. The coefficients are the α of W = α·X, and a step costs
    /// one product with K, not two with X.
    Gram(Packed),
}

/// The examples' features X: blocks side by side, each multiplied by its gain.
pub struct Form<'a> {
    blocks: Vec<(&'a Block, f32)>,
    factors: Factors,
}

impl<'a> Form<'a> {
    /// There must be at least one block, and all must have as many rows.
    pub fn new(blocks: Vec<(&'a Block, f32)>) -> Self {
        let count = blocks[0].0.rows.nrows();
        let factors = if count <= MOST_IN_GRAM_FORM {
            let mut joined = Array2::zeros((count, count));
            for (block, gain) in &blocks {
                joined.scaled_add(gain * gain, block.gram());
            }
            Factors::Gram(Packed::new(joined.view()))
        } else {
            let step = count.div_ceil(Preconditioner::SAMPLE) as isize;
            let sample =
                blocks.iter().map(|(block, gain)| &block.rows.slice(s![..;step, ..]) * *gain);
            Factors::Direct(Preconditioner::new(side_by_side(sample)))
        };
        Self { blocks, factors }
    }

    pub(super) fn is_gram(&self) -> bool {
        matches!(self.factors, Factors::Gram(_))
    }

    /// For each block, the weights that give the logits from its own rows.
    pub fn weights(&self, coefficients: &Array2<f32>) -> Vec<Array2<f32>> {
        let mut end = 0;
        let weights = self.blocks.iter().map(|&(block, gain)| {
            if self.is_gram() {
                return product(coefficients.view(), block.rows.view()) * (gain * gain);
            }
            let start = end;
            end += block.rows.ncols();
            &coefficients.slice(s![.., start..end]) * gain
        });
        weights.collect()
    }

    /// Coefficients for each class.
    pub(super) fn width(&self) -> usize {
        let widths = self.blocks.iter().map(|(block, _)| block.rows.ncols());
        if self.is_gram() { self.blocks[0].0.rows.nrows() } else { widths.sum() }
    }

    /// W·Xᵀ.
    pub(super) fn logits(&self, coefficients: &Array2<f32>, operand: Operand) -> Array2<f32> {
        if let Factors::Gram(gram) = &self.factors {
            return gram.after(coefficients.view());
        }
        let shares =
            self.blocks.iter().zip(self.weights(coefficients)).map(|((block, _), weights)| {
                match block.quantised(operand) {
                    Some([_, transposed]) => transposed.after(weights.view()),
                    None => product(weights.view(), block.rows.t()),
                }
            });
        shares.reduce(|sum, share| sum + share).expect("there is a block")
    }

    /// The coefficients of residuals·X, which is the loss's gradient.
    pub(super) fn gradient(&self, residuals: Array2<f32>, operand: Operand) -> Array2<f32> {
        if self.is_gram() {
            return residuals;
        }
        side_by_side(self.blocks.iter().map(|&(block, gain)| match block.quantised(operand) {
            Some([rows, _]) => rows.after(residuals.view()) * gain,
            None => product(residuals.view(), block.rows.view()) * gain,
        }))
    }

    /// Turns a gradient into a better direction, where the form has a way to.
    pub(super) fn precondition(&self, coefficients: &mut Array2<f32>) {
        if let Factors::Direct(preconditioner) = &self.factors {
            preconditioner.apply(coefficients);
        }
    }
}

/// Matrices of equal height as one, stored row by row.
pub fn side_by_side(matrices: impl IntoIterator<Item = Array2<f32>>) -> Array2<f32> {
    let matrices = Vec::from_iter(matrices);
    let width = matrices.iter().map(Array2::ncols).sum();
    let mut joined = Array2::zeros((matrices[0].nrows(), width));
    for (index, mut row) in joined.rows_mut().into_iter().enumerate() {
        let pieces = Vec::from_iter(matrices.iter().map(|matrix| matrix.row(index)));
        row.assign(&concatenate(Axis(0), &pieces).expect("rows have one axis"));
    }
    joined
}
