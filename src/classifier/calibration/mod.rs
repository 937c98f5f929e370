//! Makes the stated probabilities true, and gives small classes their due.
//!
//! A penalised model is too sure or too timid by a common factor. It also scores new photos of a
//! class lower the fewer distinct photos it saw of it, even with classes weighted equally, because
//! it fits those few by heart. And a few photos have a label that nothing in them explains, so that
//! even the clearest answers are sometimes wrong. All three are measured on photos that the model
//! did not train on.

use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};

use super::labels::Labels;
use crate::regression::softmax::softmax;

mod likelihood;

/// The share of a typical training photo's margin that the lift may take away.
const MOST_OF_MARGIN: f32 = 0.75;

/// logit ← logit / temperature − lift·log(the class's number of near-duplicate groups).
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Calibration {
    pub temperature: f32,
    pub lift: f32,
    /// The share of the probability that is then spread evenly over the classes.
    pub label_noise: f32,
}

/// What serves until there are photos enough to measure it.
impl Default for Calibration {
    fn default() -> Self {
        Self { temperature: 0.6, lift: 0.5, label_noise: 0.0125 }
    }
}

impl Calibration {
    /// What is added to each class's logit.
    pub(super) fn offsets(self, labels: &Labels) -> Array1<f32> {
        rarity(labels) * self.lift
    }

    pub(super) fn apply(self, logits: &Array2<f32>, labels: &Labels) -> Array2<f32> {
        logits / self.temperature + self.offsets(labels).insert_axis(Axis(1))
    }

    pub(super) fn probabilities(self, logits: &Array2<f32>, labels: &Labels) -> Array2<f32> {
        noisy_softmax(self.apply(logits, labels), self.label_noise)
    }

    /// Limits the lift so that it cannot overturn this margin. At a high temperature the logits are
    /// nearly flat, and any lift would give every photo to the smallest class.
    pub(super) fn within(self, margin: f32, labels: &Labels) -> Self {
        let rarity = rarity(labels);
        let span = rarity.fold(0.0_f32, |a, &b| a.max(b)) - rarity.fold(0.0_f32, |a, &b| a.min(b));
        let most = MOST_OF_MARGIN * margin.max(0.0) / self.temperature / span.max(f32::EPSILON);
        Self { lift: self.lift.clamp(-most, most), ..self }
    }

    /// The likeliest calibration, given rows of these weights.
    pub(super) fn fit(logits: &Array2<f32>, labels: &Labels, weights: &Array1<f32>) -> Self {
        likelihood::maximise(logits, labels, weights)
    }
}

/// Turns each column of logits into probabilities, of which the share `label_noise` is even.
pub(super) fn noisy_softmax(logits: Array2<f32>, label_noise: f32) -> Array2<f32> {
    let each = label_noise / logits.nrows() as f32;
    softmax(logits).mapv_into(|share| share * (1.0 - label_noise) + each)
}

fn rarity(labels: &Labels) -> Array1<f32> {
    let logs = Array1::from_iter(labels.groups.iter().map(|groups| (groups.len() as f32).ln()));
    logs.mean().unwrap_or(0.0) - logs
}
