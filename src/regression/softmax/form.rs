//! The two ways to hold the weights. Both have the same optimum.

use std::cell::OnceCell;

use ndarray::{Array1, Array2, Axis, s};

use super::preconditioner::{Preconditioner, class_means};
use super::shard::Shard;
use crate::kernels::linear::{Packed, gram, product};

/// Up to this many examples, the Gram form is the quicker one.
const MOST_IN_GRAM_FORM: usize = 1_200;

/// Some of the features of every example, with what was worked out from them for earlier fits.
pub struct Block {
    /// One example in each row.
    pub rows: Array2<f32>,
    gram: OnceCell<Array2<f32>>,
}

impl Block {
    pub fn new(rows: Array2<f32>) -> Self {
        Self { rows, gram: OnceCell::new() }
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
}

/// What is being multiplied.
#[derive(Clone, Copy)]
pub(super) enum Operand<'a> {
    Value,
    /// A step of the descent with these sample weights. Its rounding errors shrink with it, so they
    /// do not keep the descent from the optimum. Examples of no weight may be passed over.
    Change(&'a Array1<f32>),
}

enum Factors {
    /// The coefficients are the weights W.
    Direct(Vec<Shard>, Preconditioner),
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
    /// There must be at least one block, and all must have a row for each of the `labels`. Fits are
    /// quicker if they leave out whole `folds`, which must hold every example once.
    pub fn new(blocks: Vec<(&'a Block, f32)>, labels: &[usize], folds: &[Vec<usize>]) -> Self {
        let count = labels.len();
        let factors = if count <= MOST_IN_GRAM_FORM {
            let mut joined = Array2::zeros((count, count));
            for (block, gain) in &blocks {
                joined.scaled_add(gain * gain, block.gram());
            }
            Factors::Gram(Packed::new(joined.view()))
        } else {
            let features = |examples: &[usize]| {
                let rows =
                    |(block, gain): &(&Block, f32)| block.rows.select(Axis(0), examples) * *gain;
                side_by_side(blocks.iter().map(rows))
            };
            let shards = folds.iter().flat_map(|fold| fold.chunks(Shard::MOST_EXAMPLES));
            let shards = shards.map(|examples| Shard::new(examples, &features(examples)));
            let means = blocks.iter().map(|(block, gain)| class_means(&block.rows, labels) * *gain);
            let sample = Vec::from_iter((0..count).step_by(count.div_ceil(Preconditioner::SAMPLE)));
            let classes = Vec::from_iter(sample.iter().map(|&example| labels[example]));
            let means = side_by_side(means).select(Axis(0), &classes);
            Factors::Direct(shards.collect(), Preconditioner::new(features(&sample), &means))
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

    /// The examples that a descent with these sample weights multiplies by.
    pub(super) fn examples_in_use(&self, sample_weights: &Array1<f32>) -> usize {
        match &self.factors {
            Factors::Direct(shards, _) => in_use(shards, sample_weights).map(Shard::len).sum(),
            Factors::Gram(_) => sample_weights.len(),
        }
    }

    /// W·Xᵀ.
    pub(super) fn logits(&self, coefficients: &Array2<f32>, operand: Operand) -> Array2<f32> {
        match (&self.factors, operand) {
            (Factors::Gram(gram), _) => gram.after(coefficients.view()),
            (Factors::Direct(shards, _), Operand::Change(sample_weights)) => {
                let mut logits = Array2::zeros((coefficients.nrows(), sample_weights.len()));
                in_use(shards, sample_weights)
                    .for_each(|shard| shard.fill(coefficients, &mut logits));
                logits
            }
            (Factors::Direct(..), Operand::Value) => {
                let shares = self.blocks.iter().zip(self.weights(coefficients));
                sum(shares.map(|((block, _), weights)| product(weights.view(), block.rows.t())))
            }
        }
    }

    /// Works out the `logits` of the examples that a descent with these sample weights passed over.
    pub(super) fn complete(
        &self,
        logits: &mut Array2<f32>,
        coefficients: &Array2<f32>,
        sample_weights: &Array1<f32>,
    ) {
        if let Factors::Direct(shards, _) = &self.factors {
            let passed_over = shards.iter().filter(|shard| !shard.has_weight(sample_weights));
            passed_over.for_each(|shard| shard.fill(coefficients, logits));
        }
    }

    /// The coefficients of residuals·X, which is the loss's gradient.
    pub(super) fn gradient(&self, residuals: Array2<f32>, operand: Operand) -> Array2<f32> {
        match (&self.factors, operand) {
            (Factors::Gram(_), _) => residuals,
            (Factors::Direct(shards, _), Operand::Change(sample_weights)) => {
                sum(in_use(shards, sample_weights).map(|shard| shard.gradient(&residuals)))
            }
            (Factors::Direct(..), Operand::Value) => side_by_side(
                self.blocks
                    .iter()
                    .map(|&(block, gain)| product(residuals.view(), block.rows.view()) * gain),
            ),
        }
    }

    /// Turns a gradient into a better direction, where the form has a way to.
    pub(super) fn preconditioned(&self, gradient: &Array2<f32>) -> Array2<f32> {
        match &self.factors {
            Factors::Direct(_, preconditioner) => preconditioner.apply(gradient),
            Factors::Gram(_) => gradient.clone(),
        }
    }
}

fn in_use<'a>(
    shards: &'a [Shard],
    sample_weights: &Array1<f32>,
) -> impl Iterator<Item = &'a Shard> {
    shards.iter().filter(|shard| shard.has_weight(sample_weights))
}

fn sum(matrices: impl Iterator<Item = Array2<f32>>) -> Array2<f32> {
    matrices.reduce(|sum, matrix| sum + matrix).expect("there is one at least")
}

/// Matrices of equal height as one, stored row by row.
pub fn side_by_side(matrices: impl IntoIterator<Item = Array2<f32>>) -> Array2<f32> {
    let matrices = Vec::from_iter(matrices);
    let width = matrices.iter().map(Array2::ncols).sum();
    let mut joined = Array2::zeros((matrices[0].nrows(), width));
    let mut start = 0;
    for matrix in &matrices {
        joined.slice_mut(s![.., start..start + matrix.ncols()]).assign(matrix);
        start += matrix.ncols();
    }
    joined
}
