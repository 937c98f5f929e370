//! One part of the features, such as a network's statistics, for all the photos.

use ndarray::{Array1, Array2, ArrayView1, Axis};

use super::pooling::Pooling;
use super::scaling::Scaling;
use crate::features::{FeatureKind, Part};
use crate::regression::softmax::Block;

/// A part whose rows are still being filled in.
pub struct RawPart {
    kind: FeatureKind,
    pub part: Part,
    pooling: Option<Pooling>,
    training: Array2<f32>,
    held_out: Array2<f32>,
}

impl RawPart {
    pub fn new(kind: FeatureKind, part: Part, training: usize, held_out: usize) -> Self {
        let pooling = Pooling::needed_for(kind, training + held_out);
        let length = pooling.map_or(part.length, Pooling::length);
        let [training, held_out] = [training, held_out].map(|rows| Array2::zeros((rows, length)));
        Self { kind, part, pooling, training, held_out }
    }

    /// The held-out rows are numbered on from the training rows.
    pub fn set_row(&mut self, row: usize, values: &[f32]) {
        let mut stored = match row.checked_sub(self.training.nrows()) {
            Some(row) => self.held_out.row_mut(row),
            None => self.training.row_mut(row),
        };
        match self.pooling {
            Some(pooling) => stored.assign(&pooling.pool(values)),
            None => stored.assign(&ArrayView1::from(values)),
        }
    }

    pub fn scaled(self) -> ScaledPart {
        let Self { kind, part, pooling, training, held_out } = self;
        let scaling = Scaling::of(&training);
        let (training, held_out) = (Block::new(scaling.apply(training)), scaling.apply(held_out));
        ScaledPart { kind, part, pooling, scaling, training, held_out }
    }
}

/// A part, scaled by its training rows.
pub struct ScaledPart {
    pub kind: FeatureKind,
    pub part: Part,
    pooling: Option<Pooling>,
    scaling: Scaling,
    pub training: Block,
    pub held_out: Array2<f32>,
}

impl ScaledPart {
    /// These training rows as they were before scaling.
    pub fn unscaled(&self, rows: &[usize]) -> Array2<f32> {
        self.training.rows.select(Axis(0), rows) * &self.scaling.divisor + &self.scaling.centre
    }

    /// Weights for raw features, and what to add to the bias, that do as `weights` do on the rows.
    pub fn for_raw_features(&self, weights: &Array2<f32>) -> (Array2<f32>, Array1<f32>) {
        let weights = weights / &self.scaling.divisor;
        let offsets = -weights.dot(&self.scaling.centre);
        (self.pooling.map(|pooling| pooling.unpool(&weights)).unwrap_or(weights), offsets)
    }
}
