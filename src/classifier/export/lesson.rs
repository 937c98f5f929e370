//! The lesson's single neuron as a classifier of two classes.

use ndarray::{Array2, array};

use super::ExportError;
use crate::classifier::Classifier;
use crate::features::FeatureKind;

impl Classifier {
    /// softmax(0, z) is (1 − σ(z), σ(z)). The lesson keeps no photos, so it is never unsure.
    pub fn from_lesson(kind: FeatureKind, w: &[f64], b: f64) -> Result<Self, ExportError> {
        if w.len() != kind.main_length() {
            return Err(ExportError::WrongFeatures { kind, found: w.len() });
        }
        let mut weights = Array2::zeros((2, kind.length()));
        for (weight, &value) in weights.row_mut(1).iter_mut().zip(w) {
            *weight = value as f32;
        }
        let bias = array![0.0, b as f32];
        if !weights.iter().chain(&bias).all(|value| value.is_finite()) {
            return Err(ExportError::NotFinite);
        }
        Ok(Self { weights, bias, references: array![[0.0]], neighbours: 1, threshold: -1.0 })
    }
}
