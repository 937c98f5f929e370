//! The regression on all the training photos, calibrated.

use ndarray::{Array1, Array2, Axis};

use super::calibration::Calibration;
use super::candidate::Candidate;
use super::familiarity::{Familiarity, quantile};
use super::model::Model;
use crate::kernels::linear::product;
use crate::regression::softmax::{Start, side_by_side};

pub struct Head {
    /// For each part, weights on its scaled rows.
    weights: Vec<Array2<f32>>,
    bias: Array1<f32>,
    /// The calibration that is folded into those.
    pub calibration: Calibration,
}

impl Head {
    pub fn fit(
        candidate: &Candidate,
        calibration: Calibration,
        start: Option<Start>,
        tolerance: f32,
    ) -> Self {
        let labels = candidate.labels;
        let solution = candidate.problem(|_| true).fit(start, tolerance);
        let logits = solution.logits();
        let typical_margin = |groups: &Vec<Vec<usize>>| {
            quantile(
                groups.iter().flatten().map(|&row| candidate.margin(&logits, row)).collect(),
                0.5,
            )
        };
        let margin = quantile(labels.groups.iter().map(typical_margin).collect(), 0.25);
        let calibration = calibration.within(margin, labels);
        Self {
            weights: candidate.form.weights(&(solution.coefficients / calibration.temperature)),
            bias: solution.bias / calibration.temperature + calibration.offsets(labels),
            calibration,
        }
    }

    /// One row for each held-out photo.
    pub fn held_out_logits(&self, candidate: &Candidate) -> Array2<f32> {
        let photos = candidate.examples.photos.len() - candidate.examples.training;
        let mut logits = Array2::zeros((photos, self.bias.len())) + &self.bias;
        for (part, weights) in candidate.parts.iter().zip(&self.weights) {
            logits += &product(part.held_out.view(), weights.t());
        }
        logits
    }

    /// Folds the scaling into the weights, and puts the classes in the caller's order.
    pub fn into_model(self, candidate: &Candidate, labels: &[String], threshold: f32) -> Model {
        let order = candidate.labels.in_given_order();
        let mut bias = self.bias;
        let weights =
            side_by_side(candidate.parts.iter().zip(&self.weights).map(|(part, weights)| {
                let (weights, offsets) = part.for_raw_features(weights);
                bias += &offsets;
                weights.select(Axis(0), &order)
            }));
        Model {
            labels: labels.to_vec(),
            kinds: candidate.kinds.to_vec(),
            weights,
            bias: bias.select(Axis(0), &order),
            label_noise: self.calibration.label_noise,
            familiarity: Familiarity::of(candidate),
            threshold,
        }
    }
}
