//! The fitted model: all that an answer needs, and nothing of how it was trained.

use std::ops::Range;

use ndarray::{Array1, Array2, ArrayView1, Axis};
use serde::{Deserialize, Serialize};

use super::calibration::noisy_softmax;
use super::error::{ClassifierError, check_features};
use super::familiarity::Familiarity;
use crate::features::FeatureKind;

/// A trained classifier. It knows its class names and the features that it takes.
///
/// Its probabilities are softmax(weights·x + bias) on raw features, with scaling, whitening and
/// calibration folded in, and a small share spread evenly over the classes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub(super) labels: Vec<String>,
    pub(super) kinds: Vec<FeatureKind>,
    /// Classes × the values of each kind, one kind after the other.
    #[serde(skip)]
    pub(super) weights: Array2<f32>,
    #[serde(skip)]
    pub(super) bias: Array1<f32>,
    /// The share that is spread evenly.
    pub(super) label_noise: f32,
    pub(super) familiarity: Option<Familiarity>,
    /// An answer with a lower probability is torn between classes.
    pub(super) threshold: f32,
}

/// What a model makes of one photo.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    /// The likeliest class's place among the model's labels.
    pub label: usize,
    pub probabilities: Vec<f32>,
    /// The answer should not be relied on: the photo is unlike the training photos, or is `torn`.
    pub unsure: bool,
    /// No class is likely enough.
    pub torn: bool,
}

impl Answer {
    pub(super) fn new(probabilities: Vec<f32>, threshold: f32, is_familiar: bool) -> Self {
        let label = best_class(ArrayView1::from(&probabilities));
        let torn = probabilities[label] < threshold;
        Self { label, probabilities, unsure: torn || !is_familiar, torn }
    }
}

impl Model {
    /// The class names, in the order of an answer's probabilities.
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The kinds of features that it takes.
    pub fn kinds(&self) -> &[FeatureKind] {
        &self.kinds
    }

    /// The same model with other names for its classes.
    pub fn with_labels(self, labels: Vec<String>) -> Result<Self, ClassifierError> {
        if labels.len() != self.labels.len() {
            return Err(ClassifierError::WrongNames {
                classes: self.labels.len(),
                names: labels.len(),
            });
        }
        Ok(Self { labels, ..self })
    }

    /// Classifies one photo from its values of each kind, one kind after the other.
    pub(crate) fn answer(&self, features: &[f32]) -> Result<Answer, ClassifierError> {
        check_features(features, self.weights.ncols())?;
        let logits = self.weights.dot(&ArrayView1::from(features)) + &self.bias;
        let recognises =
            |rule: &Familiarity| rule.recognises(&features[self.columns_of(rule.kind)]);
        let probabilities = noisy_softmax(logits.insert_axis(Axis(1)), self.label_noise);
        let probabilities = probabilities.into_iter().collect();
        Ok(Answer::new(probabilities, self.threshold, self.familiarity.iter().all(recognises)))
    }

    /// Where one of its kinds lies among the features.
    pub(super) fn columns_of(&self, kind: FeatureKind) -> Range<usize> {
        let earlier = self.kinds.iter().take_while(|&&other| other != kind);
        let start = earlier.map(|other| other.length()).sum();
        start..start + kind.length()
    }
}

/// The first of the highest scores.
pub(super) fn best_class(scores: ArrayView1<f32>) -> usize {
    (0..scores.len()).fold(0, |best, class| if scores[class] > scores[best] { class } else { best })
}
